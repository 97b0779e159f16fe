package launch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/tables/cache"
)

// A Finding is the state of one part. It is sound if it needs no cure.
type Finding struct {
	Part, State, Cure string

	broken *step // what Mend installs again
}

const mendCure = "run puzzlelab doctor --fix"

// Examine tries each part, and then a real cell. It changes nothing but caches.
func (s *Site) Examine(ctx context.Context) []Finding {
	findings := []Finding{s.examineHome()}
	if err := s.checkMeans(); err != nil {
		findings = append(findings, Finding{Part: "installer", State: "micromamba, mamba and conda are missing", Cure: err.Error()})
	}
	for _, part := range s.parts() {
		finding := Finding{Part: part.name, State: part.dir}
		if !part.isDone() {
			finding.State, finding.Cure = "it is not installed", mendCure
		} else if err := part.check(&job{step: part, ctx: ctx}); err != nil {
			finding.State, finding.Cure, finding.broken = "it is broken: "+err.Error(), mendCure, &part
		}
		findings = append(findings, finding)
	}
	if s.goTool != s.ownGo() {
		finding := Finding{Part: "go", State: "yours, " + s.goTool}
		if _, err := s.askGo(ctx, "GOVERSION"); err != nil {
			finding.State, finding.Cure = err.Error(), "mend that Go, or take it off PATH and "+mendCure
		}
		findings = append(findings, finding)
	}
	if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Cure != "" }) { // or a cell would only fail of the same cause
		findings = append(findings, s.examineCell(ctx))
	}
	return append(append(findings, s.examineInstallations()...), examineTables(), s.examineMarking(ctx))
}

// trialNotebook needs Jupyter, the kernel, Go, the library and Node to work together.
const trialNotebook = `{"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [
	{"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": null, "source": "%%\nnb.Show(tiles.Eight.Random(1))"}]}`

func (s *Site) examineCell(ctx context.Context) Finding {
	if err := s.tryCell(ctx); err != nil {
		return Finding{Part: "a cell", State: err.Error(), Cure: "every part is whole, so look for the cause in your environment, and in the settings that go env -changed lists"}
	}
	return Finding{Part: "a cell", State: "it ran in a new kernel, and drew a board"}
}

func (s *Site) tryCell(ctx context.Context) error {
	dir, err := makeScratch()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "trial.ipynb")
	if err := os.WriteFile(path, []byte(trialNotebook), 0o600); err != nil {
		return err
	}
	made, err := s.execute(progress.WithSink(ctx, nil), Report{Notebook: path, Output: path})
	if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), path+": "))
	}
	if !bytes.Contains(made, []byte("data:image/svg+xml")) {
		return errors.New("it ran, but Node drew no still picture")
	}
	return nil
}

func (s *Site) examineHome() Finding {
	finding := Finding{Part: "private folder", State: s.home}
	if !isWritable(nearestExisting(s.home)) {
		if finding.State += " is read-only"; !s.release.isDone() {
			finding.Cure = "set PUZZLELAB_HOME to a folder that you can write to"
		}
	}
	return finding
}

func (s *Site) examineInstallations() (findings []Finding) {
	all, err := readInstallations(s.home)
	if err != nil {
		return []Finding{{Part: "your Jupyter", State: err.Error(), Cure: "move " + filepath.Join(s.home, installationsFile) + " away, and run puzzlelab install"}}
	}
	for _, i := range all {
		finding := Finding{Part: "your Jupyter", State: "it has the kernel and the renderer, in " + i.Dir}
		want, _ := readAll(os.DirFS(s.release.path(extensionDir)), "", func(string) bool { return true }) // the release has its own finding
		if !s.isCurrent(i) {
			finding.State, finding.Cure = i.kernelFile()+" is missing, or starts another build of puzzlelab", mendCure
		} else if err := holds(filepath.Join(i.Dir, installedFolders[1]), want); err != nil {
			finding.State, finding.Cure = err.Error(), mendCure
		}
		findings = append(findings, finding)
	}
	return findings
}

func examineTables() Finding {
	tables, err := cache.List()
	if err != nil {
		return Finding{Part: "tables", State: err.Error(), Cure: "make that folder readable, or unset " + cache.SharedVariable}
	}
	return Finding{Part: "tables", State: fmt.Sprintf("%d cached; each is checked, and if need be built again, when it is opened", len(tables))}
}

// Mend installs again what is broken or missing.
func (s *Site) Mend(ctx context.Context, findings []Finding) error {
	for _, finding := range findings {
		if finding.broken != nil {
			if err := os.Remove(finding.broken.mark()); err != nil {
				return err
			}
		}
	}
	if err := s.SetUp(ctx); err != nil {
		return err
	}
	all, err := readInstallations(s.home)
	for _, i := range all {
		err = errors.Join(err, s.copyInto(i))
	}
	return errors.Join(err, s.BuildGopls(ctx))
}

// holds returns an error that names a file which is not in a folder as it should be.
func holds(dir string, files map[string][]byte) error {
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil {
			return err
		} else if !bytes.Equal(got, want) {
			return fmt.Errorf("%s has been changed", filepath.Join(dir, name))
		}
	}
	return nil
}

// askGo returns one of the Go tool's settings.
func (s *Site) askGo(ctx context.Context, setting string) (string, error) {
	return (&job{ctx: ctx}).ask(s.compilerEnv(), s.goTool, "env", setting)
}
