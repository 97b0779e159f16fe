// Package web holds the browser's code: one renderer that JupyterLab, reports and still
// pictures all use. The sources are ES modules, which set-up bundles with esbuild.
//
// No cell may import this package, because esbuild would slow the build of every cell.
// A kernel that set-up did not make needs a bundle too, so package output embeds that one.
// After changing a file in src, run "go generate ./kernelpkg/internal/web".
package web

//go:generate go run ./generate ../output/inline.min.js

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/must"
)

//go:embed src/*.js src/*.css
var sources embed.FS

// The entry points.
const (
	Lab    = "lab.js"    // the JupyterLab extension
	Report = "report.js" // a page's script, after ECharts'
	Inline = "inline.js" // a script in an output, where there is no extension
	Still  = "still.js"  // a Node program, with ECharts and a page's files beside it

	VSCode   = "vscode.js"   // the VS Code extension
	Drawings = "drawings.js" // a page's script, after Mermaid's and Vega's
	Formulas = "formulas.js" // a Node program, with MathJax beside it
)

// Script returns an entry point and all that it imports as one plain script.
// The sources are part of this program, so an error in them is a panic.
func Script(entry string) string { return must.Get(bundle(must.Get(fs.Sub(sources, "src")), entry)) }

func bundle(files fs.FS, entry string) (string, error) {
	style, err := fs.ReadFile(files, "style.css")
	if err != nil {
		return "", err
	}
	options := api.BuildOptions{
		EntryPoints: []string{entry},
		Plugins:     []api.Plugin{readFrom(files)},
		Bundle:      true,
		Format:      api.FormatIIFE,
		Banner:      map[string]string{"js": `"use strict";`}, // as modules are
		Define: map[string]string{ // spec.d.ts declares these
			"STYLE":   asJSON(string(style)),
			"PALETTE": asJSON(display.Palette),
			"SHADING": asJSON(display.Shading),
		},
	}
	switch entry {
	case VSCode:
		options.Format = api.FormatESModule
	case Still, Formulas:
		options.Platform = api.PlatformNode
	case Inline, Report: // every cell's output, or every page, carries a copy
		options.MinifyWhitespace = true
		options.MinifyIdentifiers = true
		options.MinifySyntax = true
	}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return "", fmt.Errorf("cannot bundle %s:\n%s", entry, strings.Join(messages, ""))
	}
	return string(result.OutputFiles[0].Contents), nil
}

// readFrom makes esbuild read the modules from some files, and not from the disk.
// Node's own modules are left for Node to load.
func readFrom(files fs.FS) api.Plugin {
	const namespace = "src"
	resolve := func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if strings.HasPrefix(args.Path, "node:") {
			return api.OnResolveResult{Path: args.Path, External: true}, nil
		}
		return api.OnResolveResult{Path: path.Clean(args.Path), Namespace: namespace}, nil
	}
	load := func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		data, err := fs.ReadFile(files, args.Path)
		return api.OnLoadResult{Contents: new(string(data))}, err
	}
	return api.Plugin{Name: "embedded", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, resolve)
		build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: namespace}, load)
	}}
}

func asJSON(value any) string { return string(must.Get(json.Marshal(value))) }

// Inlined makes JavaScript safe to stand inside a script element.
func Inlined(script string) string {
	return strings.NewReplacer("</script", `<\/script`, "<!--", `<\x21--`).Replace(script)
}
