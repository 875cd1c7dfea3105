package server

import (
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"marginalia/server/internal/web"
)

const listSpares = "/ui/spares?root=http://example.org/"

func (r reply) cookie() *http.Cookie {
	r.t.Helper()
	cookie, err := http.ParseSetCookie(r.has(http.StatusOK).header.Get("Set-Cookie"))
	if err != nil {
		r.t.Fatal(err)
	}
	return cookie
}

func (s testSite) newKey() (header string) {
	return keyCookie + "=" + s.post(listSpares, "").cookie().Value
}

func TestTheKeyLivesInOneRenewedCookie(t *testing.T) {
	site := openSite(t, Config{})
	first := site.post(listSpares, "").cookie()
	if !first.HttpOnly || first.SameSite != http.SameSiteStrictMode || first.Secure || first.Path != "/" ||
		first.MaxAge != 400*24*60*60 {
		t.Errorf("over HTTP: %v", first)
	}
	again := site.post("/ui/spares?root=https://example.org/stats/", "", "Cookie", keyCookie+"="+first.Value).cookie()
	if again.Value != first.Value || !again.Secure || again.Path != "/stats/" || again.MaxAge != first.MaxAge {
		t.Errorf("renewed over HTTPS: %v", again)
	}
	if other := site.post(listSpares, "", "Cookie", keyCookie+"=short").cookie(); len(other.Value) != 64 ||
		other.Value == first.Value {
		t.Errorf("another browser: %v", other)
	}
	// A visit by a link from another site carries no cookie, and must not replace the key.
	if set := site.get("/").header.Get("Set-Cookie"); set != "" {
		t.Errorf("a page sets %s", set)
	}
	site.post(listSpares, "", "Sec-Fetch-Site", "cross-site").refuses(http.StatusForbidden, web.CodeCrossSite, "")
}

func TestSparesBelongToOneBrowserAndOutliveTheServer(t *testing.T) {
	var log logBook
	config := Config{DataDir: t.TempDir(), Log: log.logger(slog.LevelDebug)}
	site := openSite(t, config)
	mine, theirs := site.newKey(), site.newKey()
	site.post("/ui/spares/put?id=a&revision=3", `"mine"`, "Cookie", mine).has(http.StatusOK, "true")
	site.post("/ui/spares/put?id=a&revision=3", `"nobody's"`).has(http.StatusOK, "false")
	site.post("/ui/spares/put?id=../a&revision=3", "", "Cookie", mine).refuses(http.StatusBadRequest, "invalid", "id")

	site = openSite(t, config)
	site.post(listSpares, "", "Cookie", theirs).has(http.StatusOK, `{"revisions":{}}`)
	site.post("/ui/spares/get?id=a", "", "Cookie", theirs).has(http.StatusNotFound)
	site.post("/ui/spares/delete?id=a", "", "Cookie", theirs).has(http.StatusOK)
	site.post(listSpares, "", "Cookie", mine).has(http.StatusOK, `{"revisions":{"a":3}}`)
	site.post("/ui/spares/get?id=a", "", "Cookie", mine).has(http.StatusOK, `"mine"`)
	site.post("/ui/spares/delete?id=a", "", "Cookie", mine).has(http.StatusOK)
	site.post(listSpares, "", "Cookie", mine).has(http.StatusOK, `{"revisions":{}}`)
	if strings.Contains(log.String(), strings.TrimPrefix(mine, keyCookie+"=")) {
		t.Error("the key is in the log")
	}
}

func TestSparesAndShortLinksHaveSeparateSpace(t *testing.T) {
	site := openSite(t, Config{Quota: 150, SpareQuota: 64 << 10})
	put := func() string {
		return site.post("/ui/spares/put?id=a&revision=1", "{}", "Cookie", site.newKey()).has(http.StatusOK).body
	}
	for i := range 9 { // each takes 8 KB with its folder
		if kept := put() == "true\n"; kept != (i < 8) {
			t.Fatalf("spare %d kept: %t", i+1, kept)
		}
	}
	site.get("/s/"+site.store(titledNotebook("First"))).has(http.StatusOK, "First")
}

func TestSparesCanBeSwitchedOff(t *testing.T) {
	dir := t.TempDir()
	key := openSite(t, Config{DataDir: dir}).newKey()
	site := openSite(t, Config{DataDir: dir, NoSpares: true})
	if set := site.post(listSpares, "").has(http.StatusOK, `"revisions":null`).header.Get("Set-Cookie"); set != "" {
		t.Errorf("set %s", set)
	}
	site.post("/ui/spares/put?id=a&revision=1", "{}", "Cookie", key).has(http.StatusNotFound)
	if _, err := os.Stat(filepath.Join(dir, "spares")); err == nil {
		t.Error("a folder was made")
	}
}
