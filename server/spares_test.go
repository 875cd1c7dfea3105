package server

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// spareClient talks to the routes of spares as the page does. Like a browser's, its jar ignores ports.
type spareClient struct {
	t   *testing.T
	jar *cookiejar.Jar
}

func newSpareClient(t *testing.T) spareClient {
	jar, _ := cookiejar.New(nil) // it never fails
	return spareClient{t, jar}
}

func (v spareClient) address(text string) *url.URL {
	address, err := url.Parse(text)
	if err != nil {
		v.t.Fatal(err)
	}
	return address
}

// carries gives the Cookie header of a request to the address.
func (v spareClient) carries(address string) string {
	var pairs []string
	for _, cookie := range v.jar.Cookies(v.address(address)) {
		pairs = append(pairs, cookie.String())
	}
	return strings.Join(pairs, "; ")
}

// ask posts, but keeps no cookie from the answer.
func (v spareClient) ask(site testSite, route, query, body string) reply {
	v.t.Helper()
	path := "/ui/spares" + route
	return site.post(path+"?root="+site.url+"/&"+query, body, "Cookie", v.carries(site.url+path))
}

func (v spareClient) take(site testSite, answer reply) reply {
	v.jar.SetCookies(v.address(site.url), (&http.Response{Header: answer.header}).Cookies())
	return answer
}

func (s testSite) spareStore() string {
	var answer struct{ Store string }
	s.post("/ui/spares", "").has(http.StatusOK).into(&answer)
	return "/" + answer.Store
}

func (v spareClient) list(site testSite) map[string]int64 {
	v.t.Helper()
	var introduction struct {
		OldKeys bool `json:"old_keys"`
	}
	v.ask(site, "", "", "").has(http.StatusOK).into(&introduction)
	if introduction.OldKeys {
		v.take(site, v.ask(site, "/old", "", "")).has(http.StatusOK)
	}
	var answer spareList
	for first := true; first || answer.Again; first = false {
		answer = spareList{}
		v.take(site, v.ask(site, site.spareStore()+"/list", "", "")).has(http.StatusOK).into(&answer)
	}
	return answer.Revisions
}

func (v spareClient) lists(site testSite, want map[string]int64) {
	v.t.Helper()
	if got := v.list(site); !maps.Equal(got, want) {
		v.t.Fatalf("the spares are %v, want %v", got, want)
	}
}

func (v spareClient) put(site testSite, id string, revision int, content string) reply {
	v.t.Helper()
	return v.ask(site, site.spareStore()+"/put", fmt.Sprintf("id=%s&revision=%d", id, revision), content)
}

func (v spareClient) get(site testSite, id string) reply {
	v.t.Helper()
	return v.ask(site, site.spareStore()+"/get", "id="+id, "").has(http.StatusOK)
}

// spareClient returns a new browser that has been given its key.
func (s testSite) spareClient() spareClient {
	v := newSpareClient(s.t)
	v.list(s)
	return v
}

func (r reply) cookie() *http.Cookie {
	r.t.Helper()
	cookie, err := http.ParseSetCookie(r.has(http.StatusOK).header.Get("Set-Cookie"))
	if err != nil {
		r.t.Fatal(err)
	}
	return cookie
}

func TestTheKeyLivesInOneRenewedCookie(t *testing.T) {
	site := openSite(t, Config{})
	path := "/ui/spares" + site.spareStore()
	list := path + "/list?root=http://example.org/"
	first := site.post(list, "").cookie()
	if !first.HttpOnly || first.SameSite != http.SameSiteStrictMode || first.Secure || first.Path != path ||
		first.MaxAge != 400*24*60*60 {
		t.Errorf("over HTTP: %v", first)
	}
	secure := path + "/list?root=https://example.org/my%2520stats/"
	again := site.post(secure, "", "Cookie", first.Name+"="+first.Value).cookie()
	if again.Value != first.Value || !again.Secure || again.Path != "/my%20stats"+path || again.MaxAge != first.MaxAge {
		t.Errorf("renewed over HTTPS: %v", again)
	}
	if other := site.post(list, "", "Cookie", first.Name+"=short").cookie(); len(other.Value) != 64 ||
		other.Value == first.Value {
		t.Errorf("another browser: %v", other)
	}
	if set := site.get("/").has(http.StatusOK, `data-store="`+site.spareStore()[1:]).header.Get("Set-Cookie"); set != "" {
		t.Errorf("a page sets %s", set)
	}
	site.post(list, "", "Sec-Fetch-Site", "cross-site").has(http.StatusForbidden)
}

func TestAnotherPortGetsNoCookie(t *testing.T) {
	site, other := openSite(t, Config{}), openSite(t, Config{})
	v := site.spareClient()
	itsList := "/ui/spares" + other.spareStore() + "/list"
	for _, path := range []string{"/", "/ui/cell", "/ui/spares", "/ui/spares/old", itsList} {
		if sent := v.carries(other.url + path); sent != "" {
			t.Errorf("%s gets %s", path, sent)
		}
	}
	v.ask(other, site.spareStore()+"/put", "id=a&revision=1", "{}").has(http.StatusNotFound)
}

func TestSparesBelongToOneBrowserAndOutliveTheServer(t *testing.T) {
	var log logBook
	config := Config{DataDir: t.TempDir(), Log: log.logger(slog.LevelDebug)}
	site := openSite(t, config)
	mine, theirs := site.spareClient(), site.spareClient()
	mine.put(site, "a", 3, `"mine"`).has(http.StatusOK, "true")
	newSpareClient(t).put(site, "a", 3, `"nobody's"`).has(http.StatusOK, "false")
	mine.put(site, "../a", 3, "").refuses(http.StatusBadRequest, "invalid", "id")

	site = openSite(t, config)
	theirs.lists(site, nil)
	theirs.get(site, "a").has(http.StatusOK, "null")
	theirs.ask(site, site.spareStore()+"/delete", "id=a", "").has(http.StatusOK)
	mine.lists(site, map[string]int64{"a": 3})
	mine.get(site, "a").has(http.StatusOK, `"mine"`)
	mine.ask(site, site.spareStore()+"/delete", "id=a", "").has(http.StatusOK)
	mine.lists(site, nil)
	_, key, _ := strings.Cut(mine.carries(site.url+"/ui/spares"+site.spareStore()), "=")
	if strings.Contains(log.String(), key) {
		t.Error("the key is in the log")
	}
}

func TestTwoTabsThatGetAKeyAtOnceLoseNothing(t *testing.T) {
	site, v := openSite(t, Config{}), newSpareClient(t)
	one, two := v.ask(site, site.spareStore()+"/list", "", ""), v.ask(site, site.spareStore()+"/list", "", "")
	v.take(site, one)
	v.put(site, "a", 1, "{}").has(http.StatusOK, "true")
	v.take(site, two)
	v.put(site, "b", 1, "{}").has(http.StatusOK, "true")
	v.lists(site, map[string]int64{"a": 1, "b": 1})
	if left := v.carries(site.url + "/ui/spares" + site.spareStore()); strings.Count(left, "=") != 1 {
		t.Errorf("the cookies are %s", left)
	}
}

// releasedSpares is what the fixture holds, which was made with the program of release 32854b7.
var releasedSpares = map[string]int64{"8oinvikl": 2, "lnv7obky": 1}

func openReleasedSite(t *testing.T) (site testSite, dir string) {
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/32854b7")); err != nil {
		t.Fatal(err)
	}
	return openSite(t, Config{DataDir: dir}), dir
}

func releasedClient(site testSite) spareClient {
	var browser struct{ Cookie string }
	text, _ := os.ReadFile("testdata/32854b7/browser.json") // then it does not parse
	if err := json.Unmarshal(text, &browser); err != nil {
		site.t.Fatal(err)
	}
	v := newSpareClient(site.t)
	v.take(site, reply{header: http.Header{"Set-Cookie": {browser.Cookie + "; Path=/"}}})
	return v
}

func TestAReleasedCookieIsExchanged(t *testing.T) {
	site, _ := openReleasedSite(t)
	v := releasedClient(site)
	// The answer to each step is lost once, after the server has acted on it.
	for _, route := range []string{"/old", site.spareStore() + "/list", site.spareStore() + "/list"} {
		v.ask(site, route, "", "")
		v.take(site, v.ask(site, route, "", "")).has(http.StatusOK)
	}
	v.lists(site, releasedSpares)
	v.get(site, "8oinvikl").has(http.StatusOK, `"title":"Spared"`, "First draft")
	if sent := v.carries(site.url + "/"); sent != "" {
		t.Errorf("an ordinary visit carries %s", sent)
	}
	releasedClient(site).lists(site, nil) // whoever saw the old cookie gets nothing with it
}

func TestServersThatSharedAReleasedCookieEachKeepTheirSpares(t *testing.T) {
	one, _ := openReleasedSite(t)
	two, _ := openReleasedSite(t)
	v := releasedClient(one)
	v.lists(openSite(t, Config{}), nil)
	v.lists(one, releasedSpares)
	v.lists(two, releasedSpares)
}

func TestADamagedSpareIsAskedForAgain(t *testing.T) {
	site, dir := openReleasedSite(t)
	v := releasedClient(site)
	for range 2 { // before the exchange of keys, and after it
		files, _ := filepath.Glob(filepath.Join(dir, "spares", "*", "8oinvikl.2.spare")) // the pattern is valid
		if err := os.Truncate(files[0], 20); err != nil {
			t.Fatal(err)
		}
		v.lists(site, map[string]int64{"8oinvikl": 0, "lnv7obky": 1})
		v.put(site, "8oinvikl", 2, `"mended"`).has(http.StatusOK, "true")
		v.lists(site, releasedSpares)
		v.get(site, "8oinvikl").has(http.StatusOK, "mended")
	}
}

func TestAFullStoreIsLoggedAndLeavesShortLinksAlone(t *testing.T) {
	var log logBook
	site := openSite(t, Config{Quota: 150, SpareQuota: 64 << 10, Log: log.logger(slog.LevelInfo)})
	for i := range 10 { // each takes 8 KB with its folder
		v := site.spareClient()
		v.put(site, "a", 1, "{}").has(http.StatusOK, fmt.Sprint(i < 8))
		v.put(site, "b", 1, "{}").has(http.StatusOK, "false")
	}
	for _, line := range []string{"the store is full; raise --spare-quota", "share of --spare-quota is full"} {
		if strings.Count(log.String(), line) != 1 {
			t.Errorf("%q is not logged once: %s", line, log.String())
		}
	}
	site.get("/s/"+site.store(titledNotebook("First"))).has(http.StatusOK, "First")
}

func TestSparesCanBeSwitchedOff(t *testing.T) {
	dir := t.TempDir()
	site := openSite(t, Config{DataDir: dir, NoSpares: true})
	if set := site.post("/ui/spares", "").has(http.StatusOK, `"store":""`).header.Get("Set-Cookie"); set != "" {
		t.Errorf("set %s", set)
	}
	site.get("/").has(http.StatusOK, `data-store=""`)
	site.post("/ui/spares/a/put?id=a&revision=1", "{}").has(http.StatusNotFound)
	if _, err := os.Stat(filepath.Join(dir, "spares")); err == nil {
		t.Error("a folder was made")
	}
}
