package server

import (
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"marginalia/server/internal/web"
)

func TestEveryAnswerIsGuardedAndOnlyEmbedsCanBeFramed(t *testing.T) {
	site := openSite(t, Config{})
	name := site.store(titledNotebook("A"))
	answers := map[string]reply{"fit": site.post("/api/v1/fit", lineRequest), "figure": site.post("/api/v1/figure", lineRequest)}
	for _, path := range []string{"/", "/?embed", "/lessons", "/healthz", "/missing", "/s/" + name, "/embed/" + name} {
		answers[path] = site.get(path)
	}
	for path, answer := range answers {
		policy := answer.header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || answer.header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s has the headers %v", path, answer.header)
		}
		denied := path != "/embed/"+name
		if strings.Contains(policy, "frame-ancestors 'none'") != denied || (answer.header.Get("X-Frame-Options") == "DENY") != denied {
			t.Errorf("%s has the wrong framing: %v", path, answer.header)
		}
	}
}

func TestPostsFromOtherSitesAreRefused(t *testing.T) {
	site := openSite(t, Config{PublicURL: "http://class.example/stats"})
	for _, path := range []string{"/api/v1/fit", "/ui/share?store=short"} {
		for _, header := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "http://other.example"}, {"Origin", "null"}} {
			site.post(path, lineRequest, header...).refuses(http.StatusForbidden, web.CodeCrossSite, "other sites")
		}
	}
	for _, header := range [][]string{nil, {"Sec-Fetch-Site", "same-origin"}, {"Origin", site.url}, {"Origin", "http://class.example"}} {
		site.post("/api/v1/fit", lineRequest, header...).has(http.StatusOK)
	}
	site.get("/", "Sec-Fetch-Site", "cross-site").has(http.StatusOK)
}

func TestAssetsAreCompressedAndCachedByTheirHash(t *testing.T) {
	site := openSite(t, Config{})
	script := site.get("/").find(regexp.MustCompile(`(static/\w+/bundle/main\.js)`))
	header := site.get("/"+script, "Accept-Encoding", "gzip").has(http.StatusOK).header
	if !strings.Contains(header.Get("Cache-Control"), "immutable") || header.Get("Content-Encoding") != "gzip" || header.Get("Content-Type") != "text/javascript" {
		t.Errorf("got %v", header)
	}
	// A page from before an upgrade still gets its files, which must not be kept under the old hash.
	if got := site.get("/static/old/bundle/main.js", "Accept-Encoding", "identity").has(http.StatusOK, "import").header.Get("Cache-Control"); got != "no-cache" {
		t.Errorf("an old hash is cached: %s", got)
	}
	site.do(http.MethodHead, "/", nil).has(http.StatusOK)
}

func TestLogsAreQuietAndHoldNothingOfTheUsers(t *testing.T) {
	var quiet, verbose logBook
	dir := t.TempDir()
	var name string
	for _, log := range []*slog.Logger{quiet.logger(slog.LevelInfo), verbose.logger(slog.LevelDebug)} {
		site := openSite(t, Config{DataDir: dir, Log: log})
		name = site.store(titledNotebook("secret"))
		site.get("/s/" + name)
		site.get("/secret?secret")
		site.get("/lessons/secret")
		site.post("/api/v1/import?x=secret", "secret,b\n1,2\n")
		site.post("/api/v1/fit", `{"model": "secret"}`)
	}
	// With a folder in its place, the snapshot can be neither read nor written.
	file := filepath.Join(dir, name+".snapshot")
	if os.Remove(file) != nil || os.MkdirAll(filepath.Join(file, "full"), 0o700) != nil {
		t.Fatal("cannot replace the snapshot")
	}
	site := openSite(t, Config{DataDir: dir, Log: verbose.logger(slog.LevelDebug)})
	site.get("/s/"+name).refuses(http.StatusInternalServerError, web.CodeInternal, "")
	site.post("/ui/share?store=short", titledNotebook("secret")).has(http.StatusOK, "could not write", "#notebook=")
	await(t, "all is logged", func() bool { return strings.Count(verbose.String(), "msg=request ") == 8 })
	text := verbose.String()
	if quiet.String() != "" || strings.Contains(text, "secret") || strings.Contains(text, name) || strings.Contains(text, "127.0.0.1") ||
		strings.Count(text, "level=ERROR") != 2 || !strings.Contains(text, "route=/api/v1/fit status=400") {
		t.Errorf("the quiet log:\n%s\nthe verbose log:\n%s", &quiet, text)
	}
}

func TestAPanicIsLoggedAndFreesItsLane(t *testing.T) {
	var log logBook
	s := server{work: patientLanes()}
	e := routes(Config{DataDir: t.TempDir(), Log: log.logger(slog.LevelInfo)}, s.work)
	e.POST("/broken", s.work.Quick(func(*web.Job) error { panic("a slip") }))
	answer := siteOf(t, e).post("/broken", "body").refuses(http.StatusInternalServerError, web.CodeInternal, "untouched")
	if strings.Contains(answer.body, "a slip") || !strings.Contains(log.String(), "a slip") {
		t.Errorf("answered %s, and logged %s", answer.body, &log)
	}
	awaitIdle(t, s.work)
}
