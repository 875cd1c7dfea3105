package static

import (
	"fmt"
	"path"
	"path/filepath"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// bundleDir lies as deep as js/page, whose page.js finds the site's root from its own address.
const bundleDir = "js/bundle/"

// Script names the page's module, with all that it imports.
const Script = bundleDir + "main.js"

// SharedScripts lists what Script imports at once, so that a page can fetch them together.
func SharedScripts() (names []string) {
	for _, name := range In(bundleDir + "chunk-") {
		if path.Ext(name) == ".js" {
			names = append(names, name)
		}
	}
	return names
}

// addBundle joins the page's modules, since a browser fetches only six files at a time. It runs when the program
// does, so there is no build step. What only a live class needs stays in a file of its own.
func addBundle(files map[string][]byte) {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{"js/main.js"}, Outdir: "bundle", ChunkNames: "[name]-[hash]",
		Bundle: true, Splitting: true, Format: esbuild.FormatESModule, Sourcemap: esbuild.SourceMapLinked,
		MinifyWhitespace: true, MinifyIdentifiers: true, Charset: esbuild.CharsetUTF8,
		Plugins: []esbuild.Plugin{readFrom(files)},
	})
	if len(result.Errors) > 0 {
		panic(fmt.Sprint(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{})))
	}
	for _, file := range result.OutputFiles {
		files[bundleDir+filepath.Base(file.Path)] = file.Contents
	}
}

// readFrom has esbuild read the embedded files, and never the disk.
func readFrom(files map[string][]byte) esbuild.Plugin {
	const namespace = "static"
	return esbuild.Plugin{Name: namespace, Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, func(to esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			return esbuild.OnResolveResult{Path: path.Join(path.Dir(to.Importer), to.Path), Namespace: namespace}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, func(file esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			content, found := files[file.Path]
			if !found {
				return esbuild.OnLoadResult{}, fmt.Errorf("there is no %s", file.Path)
			}
			return esbuild.OnLoadResult{Contents: new(string(content))}, nil
		})
	}}
}
