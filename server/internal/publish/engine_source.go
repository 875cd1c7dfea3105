//go:build !release

package publish

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

const enginePackage = "marginalia/server/internal/engine"

// notInlined are packages that are large and have no hot loops. Inlining in them would add a tenth to the engine.
var notInlined = []string{
	"crypto/...", "encoding/asn1", "encoding/xml", "net/...", "log/...", "text/...", "github.com/yuin/...",
	"marginalia/views/...", "marginalia/server/...", "marginalia/plots/tabplots", "marginalia/models/table/reader",
	"marginalia/models/analysis/edit", "marginalia/models/internal/python",
}

// FindEngine builds the engine from the program's source, and tells progress how far it is.
func FindEngine(ctx context.Context, progress io.Writer) (e Engine, err error) {
	goroot, err := runGo(ctx, "list", "-f", "{{context.GOROOT}}", enginePackage)
	if err != nil {
		return e, fmt.Errorf("this program has no engine in it, and building one needs Go and Marginalia's source: "+
			"run \"go run . publish\" in a clone, or use a release archive (%w)", err)
	}
	if e.Glue, err = os.ReadFile(filepath.Join(goroot, "lib", "wasm", glueFile)); err != nil {
		return e, err
	}
	if e.Licences, err = licences(ctx); err != nil {
		return e, err
	}
	fmt.Fprint(progress, "Building the engine, which takes a few minutes the first time.\nPart 1 of 2 ")
	if e.Light, err = build(ctx, "light", progress); err != nil {
		return e, err
	}
	fmt.Fprint(progress, "Part 2 of 2 ")
	e.Whole, err = build(ctx, "", progress)
	return e, err
}

var licenceName = regexp.MustCompile(`(?i)licen[cs]e|^(copying|notice|patents)`)

// licences gathers the texts that come with Go, with each module in the engine, and with its data sets.
func licences(ctx context.Context) (text []byte, err error) {
	const nameAndFolder = `{{if .Standard}}go {{context.GOROOT}}{{else if .Module.Main}}{{.ImportPath}} {{.Dir}}` +
		`{{else}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	sources, err := runGo(ctx, "list", "-deps", "-f", nameAndFolder, enginePackage)
	if err != nil {
		return nil, err
	}
	for _, source := range slices.Compact(slices.Sorted(strings.SplitSeq(sources, "\n"))) {
		name, folder, _ := strings.Cut(source, " ")
		top, _ := fs.Glob(os.DirFS(folder), "*") // the patterns are well formed
		below, _ := fs.Glob(os.DirFS(folder), "*/*")
		for _, file := range append(top, below...) {
			if !licenceName.MatchString(file) || filepath.Ext(file) == ".go" {
				continue
			}
			if content, err := os.ReadFile(filepath.Join(folder, file)); err == nil { // it may be a folder
				text = fmt.Appendf(text, "==== %s/%s\n\n%s\n", name, file, content)
			}
		}
	}
	return text, nil
}

func build(ctx context.Context, tags string, progress io.Writer) ([]byte, error) {
	defer showTime(progress)()
	scratch, err := os.MkdirTemp("", "marginalia-engine")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // the system clears what is left
	path := filepath.Join(scratch, "engine.wasm")
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-tags", tags, "-o", path}
	for _, packages := range notInlined {
		args = append(args, "-gcflags="+packages+"=-l")
	}
	if _, err := runGo(ctx, append(args, enginePackage)...); err != nil {
		return nil, fmt.Errorf("the engine was not built: %w", err)
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err = packer.Write(program)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

// showTime writes a dot every two seconds, and the time taken when it is stopped.
func showTime(progress io.Writer) (stop func()) {
	began, ticks, stopped := time.Now(), time.Tick(2*time.Second), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticks:
				fmt.Fprint(progress, ".")
			case <-stopped:
				return
			}
		}
	}()
	return func() {
		stopped <- struct{}{}
		fmt.Fprintf(progress, " %.0f s\n", time.Since(began).Seconds())
	}
}

// runGo works where this file was compiled, if that is known and still there, and otherwise in the present folder.
func runGo(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if _, source, _, _ := runtime.Caller(0); filepath.IsAbs(source) {
		if _, err := os.Stat(source); err == nil {
			command.Dir = filepath.Dir(source)
		}
	}
	out, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w: %s", err, bytes.TrimSpace(failed.Stderr))
	}
	return strings.TrimSpace(string(out)), err
}
