package browsertest

import (
	"context"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"marginalia/models/notebook"
	"marginalia/server/internal/publish"
)

var builtEngine = flag.String("engine", "", "a published site's engine/HASH folder, to use in place of a new build")

var buildEngine = sync.OnceValues(func() (publish.Engine, error) {
	if *builtEngine != "" {
		return publish.ReadEngine(os.DirFS(*builtEngine))
	}
	return publish.FindEngine(context.Background(), io.Discard)
})

var wholeProduct = sync.OnceValues(func() (publish.Files, error) {
	engine, err := buildEngine()
	if err != nil {
		return nil, err
	}
	return publish.Site(context.Background(), engine, nil)
})

// host is a plain file server with a published site under a sub-path. The served site beside it gives the right fits.
type host struct {
	*site
	folder string
	files  *httptest.Server
}

// published hosts the given notebooks, or the whole product.
func published(t *testing.T, books ...notebook.Notebook) *host {
	t.Helper()
	h := &host{site: serve(t), folder: t.TempDir()}
	plain := http.FileServer(http.Dir(h.folder))
	h.files = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(*lag)
		if f := h.filter.Load(); f == nil || !(*f)(w, r) {
			plain.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(h.unplug)
	h.root = h.files.URL + "/a/course/"
	h.publish("a/course", books...)
	return h
}

func (h *host) publish(path string, books ...notebook.Notebook) {
	h.t.Helper()
	engine, err := buildEngine()
	check(h.t, err)
	var given []publish.Notebook
	for _, book := range books {
		given = append(given, publish.Notebook{Name: book.Title, Notebook: &book})
	}
	var files publish.Files
	if len(given) == 0 {
		files, err = wholeProduct()
	} else {
		files, err = publish.Site(h.t.Context(), engine, given)
	}
	check(h.t, err)
	_, err = files.Write(filepath.Join(h.folder, path))
	check(h.t, err)
}

func (h *host) unplug() {
	h.files.CloseClientConnections()
	h.files.Close()
}

// publishedAsFile returns a site whose root is one file on the disk.
func publishedAsFile(t *testing.T, book notebook.Notebook) *site {
	t.Helper()
	s := serve(t)
	engine, err := buildEngine()
	check(t, err)
	page, err := publish.Single(t.Context(), engine, publish.Notebook{Notebook: &book})
	check(t, err)
	path := filepath.Join(t.TempDir(), "my lesson.html")
	check(t, os.WriteFile(path, page, 0o600))
	s.root = "file://" + filepath.ToSlash(path)
	return s
}

// keptForOffline waits until one publication, and no older one, is kept.
func (b *tab) keptForOffline() {
	b.t.Helper()
	b.until(`(await navigator.serviceWorker.getRegistration())?.active?.state === 'activated'
		&& navigator.serviceWorker.controller && (await caches.keys()).length === 1`)
}
