package browsertest

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"flag"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"marginalia/server"
)

var lag = flag.Duration("lag", 0, "delay every request, to expose a test that reads the page before its answer")

// site is a server of one test's own.
type site struct {
	t *testing.T
	// root is the address of the home page, and ends in a slash.
	root    string
	prefix  string
	config  server.Config
	handler *server.Site
	server  *httptest.Server
	filter  atomic.Pointer[filter]
}

// filter sees each request first, and returns true if it has answered it.
type filter func(http.ResponseWriter, *http.Request) bool

// serve starts a site, and lets the test run beside others.
func serve(t *testing.T) *site {
	t.Helper()
	return serveUnder(t, "")
}

func serveUnder(t *testing.T, prefix string) *site {
	t.Helper()
	chromium(t)
	t.Parallel()
	s := &site{t: t, prefix: prefix, config: server.Config{Addr: "127.0.0.1:0", DataDir: t.TempDir()}}
	s.start()
	t.Cleanup(s.stop)
	s.root = s.server.URL + prefix + "/"
	return s
}

// start serves with a new handler, and after a stop at the same address.
func (s *site) start() {
	listener, err := net.Listen("tcp", s.config.Addr)
	check(s.t, err)
	s.config.Addr = listener.Addr().String()
	s.handler = server.Handler(s.config)
	site, sources := http.StripPrefix(s.prefix, s.handler), http.FileServer(http.Dir("../../../static"))
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/sources/") {
			http.StripPrefix("/sources", sources).ServeHTTP(w, r)
		} else {
			site.ServeHTTP(w, r)
		}
	})
	s.server = &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(*lag)
		if f := s.filter.Load(); f == nil || !(*f)(w, r) {
			handler.ServeHTTP(w, r)
		}
	})}}
	s.server.Start()
}

func (s *site) stop() {
	s.server.CloseClientConnections()
	s.handler.Close()
	s.server.Close()
}

func (s *site) intercept(f filter) { s.filter.Store(&f) }

// hold keeps back the chosen requests until it is released.
func (s *site) hold(chosen func(path string) bool) (release func()) {
	gate := make(chan struct{})
	release = sync.OnceFunc(func() { close(gate) })
	s.t.Cleanup(release)
	s.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if chosen(r.URL.Path) {
			<-gate
		}
		return false
	})
	return release
}

// stall keeps back every request.
func (s *site) stall() (release func()) { return s.hold(func(string) bool { return true }) }

// holdAnswers keeps back every drawing of a cell or a tab.
func (s *site) holdAnswers() (release func()) {
	return s.hold(func(path string) bool {
		return strings.HasSuffix(path, "/ui/cell") || strings.HasSuffix(path, "/ui/panel")
	})
}

// holdNext keeps back the next request to a route, and reports its arrival.
func (s *site) holdNext(route string) (arrived <-chan struct{}, release func()) {
	var taken atomic.Bool
	came := make(chan struct{})
	return came, s.hold(func(path string) bool {
		next := strings.HasSuffix(path, route) && !taken.Swap(true)
		if next {
			close(came)
		}
		return next
	})
}

// link packs a notebook as docs/format.md describes.
func (s *site) link(book any) string {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	check(s.t, json.NewEncoder(writer).Encode(book))
	check(s.t, writer.Close())
	return s.root + "#notebook=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// open shows a notebook in a fresh profile.
func (s *site) open(book any, setups ...func(*tab)) *tab {
	s.t.Helper()
	return s.visit(s.link(book), setups...)
}

type fitResult struct {
	Predictions []float64
	Roles       []string
	Metrics     struct{ RMSE, R2 *float64 }
}

func (s *site) fit(request map[string]any) (result fitResult) {
	s.t.Helper()
	response, err := http.Post(s.server.URL+s.prefix+"/api/v1/fit", "application/json", strings.NewReader(asJSON(request)))
	check(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(s.t, err)
	if response.StatusCode != http.StatusOK {
		s.t.Fatalf("the API answered %s", body)
	}
	check(s.t, json.Unmarshal(body, &result))
	return result
}

func asJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}
