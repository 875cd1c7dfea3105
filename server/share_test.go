package server

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"marginalia/server/internal/web"
)

var (
	shortLink = regexp.MustCompile(`/s/([0-9a-z]{16})`)
	longLink  = regexp.MustCompile(`#notebook=([\w-]+)`)
)

func (r reply) find(pattern *regexp.Regexp) string {
	r.t.Helper()
	match := pattern.FindStringSubmatch(r.has(http.StatusOK).body)
	if match == nil {
		r.t.Fatalf("%s is not in %.600s", pattern, r.body)
	}
	return match[1]
}

func (s testSite) store(notebook string) string {
	s.t.Helper()
	return s.post("/ui/share?store=short", notebook).find(shortLink)
}

func TestASnapshotOutlivesItsServer(t *testing.T) {
	config := Config{DataDir: filepath.Join(t.TempDir(), "not", "yet", "there")}
	name := openSite(t, config).store(fullNotebook(t))
	later := openSite(t, config)
	for _, path := range []string{"/s/" + name, "/s/" + strings.ToUpper(name), "/embed/" + name} {
		later.get(path).has(http.StatusOK, "Every field of version 1: λ and é")
	}
	if again := later.store(strings.ReplaceAll(fullNotebook(t), "\n", "")); again != name {
		t.Errorf("one notebook has the names %s and %s", name, again)
	}
	later.post("/ui/share?store=embed", fullNotebook(t)).has(http.StatusOK, "/embed/"+name)
}

func TestALongLinkStoresNothingAndOpensWhole(t *testing.T) {
	dir := t.TempDir()
	site := openSite(t, Config{DataDir: dir})
	link := site.post("/ui/share", fullNotebook(t)).find(longLink)
	site.post("/ui/open?link", link).has(http.StatusOK, site.post("/ui/open", fullNotebook(t)).has(http.StatusOK, "année").body)
	site.post("/ui/open?link", link[:len(link)-3]).refuses(http.StatusBadRequest, "invalid", "cut short")
	if files, _ := os.ReadDir(dir); len(files) != 0 {
		t.Errorf("stored %v", files)
	}
}

func TestAFullStoreKeepsWhatItHas(t *testing.T) {
	site := openSite(t, Config{Quota: 150})
	name := site.store(titledNotebook("First"))
	refused := site.post("/ui/share?store=short", titledNotebook("Second")).has(http.StatusOK, "no room", "#notebook=")
	if shortLink.MatchString(refused.body) {
		t.Error("a link was given for what was not stored")
	}
	site.get("/s/"+site.store(titledNotebook("First"))).has(http.StatusOK, "First")
	site.get("/s/" + name).has(http.StatusOK)
}

func TestADamagedSnapshotIsMendedBySharingAgain(t *testing.T) {
	dir := t.TempDir()
	site := openSite(t, Config{DataDir: dir})
	name := site.store(titledNotebook("Whole"))
	if err := os.WriteFile(filepath.Join(dir, name+".snapshot"), []byte(titledNotebook("Forged")), 0o600); err != nil {
		t.Fatal(err)
	}
	site.get("/s/"+name).refuses(http.StatusNotFound, web.CodeNotFound, "damaged")
	site.store(titledNotebook("Whole"))
	site.get("/s/"+name).has(http.StatusOK, "Whole")
}

func TestNoNameReachesOutsideTheFolder(t *testing.T) {
	outer := t.TempDir()
	name := openSite(t, Config{DataDir: outer}).store(titledNotebook("Outside"))
	site := openSite(t, Config{DataDir: filepath.Join(outer, "inner")})
	site.store(titledNotebook("Inside"))
	for _, route := range []string{"/s/", "/embed/", "/lessons/", "/static/any/"} {
		for _, path := range []string{name, "../" + name, "..%2f" + name, "%2e%2e%5c" + name, "../" + name + ".snapshot", name + "%00", url.PathEscape(filepath.Join(outer, name))} {
			site.get(route+path).refuses(http.StatusNotFound, web.CodeNotFound, "")
		}
	}
}

func TestSharedLinksUseAnAddressThatOthersCanReach(t *testing.T) {
	for _, c := range []struct {
		address    web.Address
		seen, want string
		localOnly  bool
	}{
		{web.Address{Listen: "127.0.0.1:8080"}, "http://localhost:8080/", "http://localhost:8080/", true},
		{web.Address{Listen: "127.0.0.1:8080"}, "http://[::1]:9000/stats/", "http://[::1]:9000/stats/", true},
		{web.Address{Listen: "127.0.0.1:8080"}, "javascript://example.org/", "http://127.0.0.1:8080/", true},
		{web.Address{Listen: "127.0.0.1:8080"}, "https://example.org/stats/", "https://example.org/stats/", false},
		{web.Address{Listen: "192.0.2.7:8080"}, "http://localhost:8080/", "http://192.0.2.7:8080/", false},
		{web.Address{Public: "https://example.org/stats"}, "http://192.0.2.7:8080/", "https://example.org/stats/", false},
	} {
		if root, localOnly := c.address.ShareRoot(c.seen); root != c.want || localOnly != c.localOnly {
			t.Errorf("%+v seen at %s: got %s, %t", c.address, c.seen, root, localOnly)
		}
	}
	if root := (web.Address{Listen: "[::]:8080"}).Reachable(); !regexp.MustCompile(`^http://[1-9][\d.]+:8080/$`).MatchString(root) {
		t.Errorf("a server on every interface is at %s", root)
	}
	openSite(t, Config{PublicURL: "https://example.org/stats/"}).post("/ui/share?store=short", titledNotebook("A")).
		has(http.StatusOK, "https://example.org/stats/s/", "https://example.org/stats/#notebook=")
}

func TestAServerOffersShortLinksAndEmbeds(t *testing.T) {
	site := openSite(t, Config{})
	site.post("/ui/share", titledNotebook("A")).has(http.StatusOK, ` data-action="short-link"`)
	site.post("/ui/cell", `{"cell": {"id": "a", "type": "regression"}, "data": {"": {"points": []}}}`).
		has(http.StatusOK, ` data-action="embed"`)
}
