package publish

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/a-h/templ"

	"marginalia/static"
	"marginalia/views/site"
)

var (
	// Users' text cannot match, since its quotes are escaped in markup and in JSON alike.
	fileAddress = regexp.MustCompile(`(href=|src=|"address":|"glue":|"worker":)"(static|engine)/[^"]+"`)
	// A data: address has no neighbours, so modules find each other by bare names and an import map.
	neighbour = regexp.MustCompile(`"\./([\w-]+\.js)"`)
)

// Single returns one live page that holds all that it needs. It can fetch nothing later, so it has the whole engine.
func Single(ctx context.Context, engine Engine, given Notebook) ([]byte, error) {
	p := newPublication(engine)
	p.OnlyNotebooks, p.Engine.Light = true, site.Download{}
	p.files[static.URL(static.MathsStyleSheet)] = []byte(static.Standalone().Maths)
	imports := map[string]string{}
	for _, name := range static.In("bundle/") {
		p.files[static.URL(name)] = neighbour.ReplaceAll(static.Files()[name], []byte(`"$1"`))
		if strings.Contains(name, "-") { // a chunk
			imports[path.Base(name)] = p.inline(static.URL(name))
		}
	}
	var err error
	if p.ImportMap, err = templ.JSONString(map[string]any{"imports": imports}); err != nil {
		return nil, err
	}
	sum := sha256.Sum256([]byte(p.ImportMap))
	p.Policy = strings.NewReplacer(
		"script-src 'self'", "script-src data: 'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"'",
		"base-uri 'self'; ", "", "'self'", "data:",
	).Replace(p.Policy)

	page, err := givenPage(given, addressNames{})
	if err == nil {
		err = p.addPage(ctx, "", page)
	}
	// The file is its own home page.
	text := strings.ReplaceAll(string(p.files[pageFile]), `href="./"`, `href=""`)
	text = fileAddress.ReplaceAllStringFunc(text, func(found string) string {
		opening := strings.LastIndex(found[:len(found)-1], `"`) + 1
		if name := found[opening : len(found)-1]; p.files[name] != nil {
			return found[:opening] + p.inline(name) + `"`
		}
		return found
	})
	// No text may end the comment.
	return fmt.Appendf(nil, "%s\n<!--\n%s-->\n", text, bytes.ReplaceAll(engine.Licences, []byte(">"), []byte("›"))), err
}

func (p *publication) inline(name string) string {
	mediaType := map[string]string{
		".js": "text/javascript;charset=utf-8", ".css": "text/css;charset=utf-8", ".svg": "image/svg+xml",
		".gz": "application/gzip",
	}[path.Ext(name)]
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(p.files[name])
}

// CheckSingle refuses a name that belongs to a file that publishing did not write.
func CheckSingle(name string) error {
	old, err := os.ReadFile(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil && len(old) > 0 && !bytes.Contains(old, []byte(`<script id="marginalia-engine"`)):
		return fmt.Errorf("%s is there already, and is not a published notebook: move it, or choose another name", name)
	}
	return err
}
