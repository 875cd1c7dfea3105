package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"

	"marginalia/models/notebook"
)

// releasedFormats has the version of each release's notebooks. Version 1 has one setting to a cell, and two classes.
var releasedFormats = map[string]int{"3bb358d": 1, "32854b7": 2}

// program is a build of Marginalia.
type program struct{ name, path string }

func (p program) format() int { return cmp.Or(releasedFormats[p.name], notebook.Version) }

// build compiles the working tree, or else a commit.
func (b *bench) build(ctx context.Context, commit string) (program, error) {
	p := program{name: commit, path: filepath.Join(b.scratch, "marginalia"+commit+".exe")}
	steps := [][]string{{"go", "build", "-o", p.path, "marginalia"}}
	if commit != "" {
		top, err := exec.CommandContext(ctx, "git", "rev-parse", "--show-toplevel").Output()
		if err != nil {
			return p, fmt.Errorf("run this inside the repository: %w", err)
		}
		source := filepath.Join(b.scratch, "source")
		steps = [][]string{
			{"git", "clone", "--quiet", "--no-checkout", string(top[:len(top)-1]), source},
			{"git", "-C", source, "checkout", "--quiet", commit},
			{"go", "build", "-C", source, "-o", p.path, "marginalia"},
		}
	}
	for _, step := range steps {
		if out, err := exec.CommandContext(ctx, step[0], step[1:]...).CombinedOutput(); err != nil {
			return p, fmt.Errorf("%v: %w\n%s", step, err, out)
		}
	}
	return p, nil
}

// link returns the address at which a site opens a notebook.
func (s *site) link(n notebook.Notebook) (string, error) {
	n.Version = s.format()
	packed, err := n.EncodeLink()
	return "#notebook=" + packed, err
}

// cellRequest is what the page sends after an edit, to have the whole cell drawn again.
func (s *site) cellRequest(n notebook.Notebook, lastAnswer []byte) []byte {
	request := map[string]any{"cell": n.Cells[0], "data": n.Data}
	if s.format() == 1 {
		request["data"] = n.Data[n.Cells[0].Data]
	}
	if _, memo, found := bytes.Cut(lastAnswer, []byte("<!--memo ")); found {
		request["memo"] = string(bytes.TrimSuffix(memo, []byte("-->")))
	}
	return encode(request)
}
