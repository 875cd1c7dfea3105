// Command bundler joins the modules of js/ into bundle/, since a browser fetches only six files at a time.
// It runs in the folder static, from go generate.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

const folder = "bundle"

// entries are the scripts that pages name. Each is built alone, so that none waits for another's code.
var entries = []string{
	"js/main.js", "js/keeping/progress.js", "js/exported.js",
	"js/published/published.js", "js/published/worker.js", "js/published/offline.js",
}

func main() {
	readable := flag.Bool("readable", false, "keep the names and lines, for debugging")
	flag.Parse()
	if err := bundle(*readable); err != nil {
		log.Fatal(err)
	}
}

func bundle(readable bool) error {
	var files []esbuild.OutputFile
	for _, entry := range entries {
		result := esbuild.Build(esbuild.BuildOptions{
			EntryPoints: []string{entry}, Outdir: folder, ChunkNames: "[name]-[hash]",
			Bundle: true, Splitting: true, Format: esbuild.FormatESModule, Charset: esbuild.CharsetUTF8,
			MinifyWhitespace: !readable, MinifyIdentifiers: !readable, LogLevel: esbuild.LogLevelWarning,
		})
		if len(result.Errors)+len(result.Warnings) > 0 {
			return fmt.Errorf("%s was not bundled", entry)
		}
		files = append(files, result.OutputFiles...)
	}
	err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o750))
	rename := steadyNames(files)
	for _, file := range files {
		name, content := rename.Replace(filepath.Base(file.Path)), rename.Replace(string(file.Contents))
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	return err
}

// steadyNames numbers the chunks in place of their hashes, so that version control sees the same files change.
// Their addresses hold a hash already.
func steadyNames(files []esbuild.OutputFile) *strings.Replacer {
	var pairs []string
	counts := map[string]int{}
	for _, file := range files {
		if name, _, hashed := strings.Cut(filepath.Base(file.Path), "-"); hashed {
			counts[name]++
			pairs = append(pairs, filepath.Base(file.Path), fmt.Sprintf("%s-%d.js", name, counts[name]))
		}
	}
	return strings.NewReplacer(pairs...)
}
