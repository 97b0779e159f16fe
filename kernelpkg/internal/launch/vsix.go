package launch

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/web"
)

// VS Code knows an extension as publisher.name.
const (
	extensionPublisher = "puzzlelab"
	extensionName      = "renderer"
	extensionID        = extensionPublisher + "." + extensionName
)

const vsixManifest = `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata><Identity Language="en-US" Publisher="%s" Id="%s" Version="%s"/><DisplayName>puzzlelab</DisplayName></Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>
`

const vsixContentTypes = `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
`

// VSIX returns the renderer as the package of a VS Code extension. The site must be set up.
func (s *Site) VSIX() ([]byte, error) {
	isLibrary := func(name string) bool { return name != referenceFile && !strings.HasPrefix(name, "remoteEntry.") }
	files, err := readAll(os.DirFS(s.release.path(extensionDir, "static")), "extension/", isLibrary)
	if err != nil {
		return nil, err
	}
	files["extension/renderer.js"] = []byte(web.Script(web.VSCode))
	files["extension/main.js"] = []byte("// VS Code takes an extension with no main for harmless, and leaves it on in a folder that is not trusted.\n")
	version := fmt.Sprint("1.0.", binary.BigEndian.Uint32(digest(files))/2) // an editor caches the files of a version
	files["extension/package.json"] = asJSON(map[string]any{
		"publisher": extensionPublisher, "name": extensionName, "version": version,
		"displayName": "puzzlelab", "description": "Draws the charts and players of puzzlelab's notebooks.",
		"engines": map[string]string{"vscode": "^1.85.0"}, "categories": []string{"Notebooks"},
		"main": "./main.js", "extensionKind": []string{"ui", "workspace"},
		"capabilities": map[string]any{"untrustedWorkspaces": map[string]any{"supported": false, "description": "A chart's options may hold code."}},
		"contributes": map[string]any{"notebookRenderer": []any{map[string]any{
			"id": "puzzlelab", "displayName": "puzzlelab", "entrypoint": "./renderer.js", "mimeTypes": []string{output.MIME},
		}}},
	})
	files["extension.vsixmanifest"] = fmt.Appendf(nil, vsixManifest, extensionPublisher, extensionName, version)
	files["[Content_Types].xml"] = []byte(vsixContentTypes)

	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.Create(name)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return packed.Bytes(), err
}
