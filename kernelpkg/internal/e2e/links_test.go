package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

var (
	codeSpan     = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	localLink    = regexp.MustCompile(`\]\(([^():#\s]*)(?:#([^()\s]+))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)
)

// proseOf returns the Markdown of a page, or that of a notebook's text cells.
func proseOf(t *testing.T, path string) string {
	if filepath.Ext(path) == ".md" {
		return readFile(t, path)
	}
	var prose strings.Builder
	for _, c := range readCells(t, path) {
		if c.Type == "markdown" {
			prose.WriteString(string(c.Source) + "\n")
		}
	}
	return prose.String()
}

func anchorsOf(prose string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(prose, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func TestLinksInTheManualAndTheCourseLeadSomewhere(t *testing.T) {
	t.Parallel()
	links := 0
	for _, pattern := range []string{"*.md", "docs/*.md", "notebooks/*.md", "notebooks/*.ipynb"} {
		for _, page := range testenv.Must(filepath.Glob(filepath.Join(testenv.Root(), pattern)))(t) {
			for _, link := range localLink.FindAllStringSubmatch(codeSpan.ReplaceAllString(proseOf(t, page), ""), -1) {
				links++
				target, anchor := page, link[2]
				if link[1] != "" {
					target = filepath.Join(filepath.Dir(page), link[1])
				}
				if _, err := os.Stat(target); err != nil {
					t.Errorf("%s links to %s, which is missing", filepath.Base(page), link[1])
				} else if anchor != "" && !slices.Contains(anchorsOf(proseOf(t, target)), strings.ToLower(anchor)) {
					t.Errorf("%s links to #%s, which is no heading of %s", filepath.Base(page), anchor, filepath.Base(target))
				}
			}
		}
	}
	if links == 0 {
		t.Error("no links were found")
	}
}
