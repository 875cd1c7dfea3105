// Package static embeds the style sheets, scripts, lessons and gallery. It serves the marginalia program alone:
// nothing here is offered to other programs.
package static

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"marginalia/models/heavy"
)

//go:generate go run ./internal/jstypes
//go:generate go run ./internal/bundler

var (
	//go:embed icon.svg bundle css gallery js/early.js lessons third_party
	everything embed.FS
	//go:embed gallery lessons
	notebooks embed.FS
)

// StyleSheet names the files of css/, joined.
const StyleSheet = "style.css"

// MathsStyleSheet names KaTeX's.
const MathsStyleSheet = "third_party/katex/katex.min.css"

// Script names the page's module, with all that it imports but what only a live class needs.
const Script = "bundle/main.js"

// SharedScripts lists what Script imports at once, so that a page can fetch them together.
var SharedScripts = sync.OnceValue(func() []string {
	return slices.DeleteFunc(In("bundle/chunk-"), func(name string) bool {
		return !bytes.Contains(Files()[Script], []byte(path.Base(name)))
	})
})

// Files returns every file by its path; in the light engine, only the notebooks. Callers must not change it.
var Files = sync.OnceValue(func() map[string][]byte {
	embedded := notebooks
	if !heavy.Absent {
		embedded = everything
	}
	files := map[string][]byte{}
	// An embedded tree can always be read.
	_ = fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, _ error) error {
		content, _ := embedded.ReadFile(name)
		switch {
		case entry.IsDir():
		case path.Dir(name) == "css":
			files[StyleSheet] = append(files[StyleSheet], content...)
		default:
			files[name] = content
		}
		return nil
	})
	return files
})

// Hash changes whenever any file does, so that addresses holding it can be cached for good.
var Hash = sync.OnceValue(func() string {
	if heavy.Absent {
		panic(heavy.Refuse()) // the request ends here, and goes to the whole engine
	}
	hash := sha256.New()
	for _, name := range In("") {
		hash.Write([]byte(name))
		hash.Write(Files()[name])
	}
	return hex.EncodeToString(hash.Sum(nil)[:6])
})

// In lists the files whose paths begin with prefix, in order.
func In(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(Files())), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// URL returns a file's address, relative to the site's root.
func URL(name string) string { return "static/" + Hash() + "/" + name }
