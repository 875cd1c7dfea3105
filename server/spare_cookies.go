package server

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"marginalia/server/internal/store"
	"marginalia/server/internal/web"
)

// Cookies ignore ports, so these have the path ui/spares/STORE, which only this store's own page asks for.
// A key's cookie is named after the key, so that two tabs that get one at the same moment lose neither.
const (
	keyCookie    = "marginalia_key_"
	oldKeyCookie = "marginalia_old_"
	// The page sets these two, so that its wishes outlast an outage and the erasing of its storage.
	deletedCookie = "marginalia_deleted_"
	forgetCookie  = "marginalia_forget"
	// releasedCookie is the key as release 32854b7 gave it out, for the whole site's path.
	releasedCookie = "marginalia_spares"
)

// cookiesOf returns the request's cookies whose names begin with one of the prefixes, in the order of their names.
func cookiesOf(j *web.Job, prefixes ...string) []*http.Cookie {
	cookies := slices.DeleteFunc(j.Cookies(), func(cookie *http.Cookie) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(cookie.Name, prefix) })
	})
	slices.SortFunc(cookies, func(a, b *http.Cookie) int { return cmp.Compare(a.Name, b.Name) })
	return cookies
}

func keysOf(j *web.Job, prefixes ...string) (keys []store.Key) {
	for _, cookie := range cookiesOf(j, prefixes...) {
		if key, valid := store.ParseKey(cookie.Value); valid {
			keys = append(keys, key)
		}
	}
	return keys
}

func asksToForget(j *web.Job) bool { return len(cookiesOf(j, forgetCookie)) > 0 }

// keyOf finds the browser's key. Of several, every request takes the same.
func keyOf(j *web.Job) (store.Key, bool) {
	if keys := keysOf(j, keyCookie); len(keys) > 0 && !asksToForget(j) {
		return keys[0], true
	}
	return store.Key{}, false
}

// jar sets the cookies of one path.
type jar struct {
	job  *web.Job
	path *url.URL
}

// siteJar reads ?root, the site's address as the browser sees it, which a proxy hides.
func siteJar(j *web.Job) (jar, error) {
	root, isWeb := web.ParseAddress(j.QueryParam("root"))
	if !isWeb {
		return jar{}, web.Invalid("The request does not give the site's address as root.")
	}
	return jar{j, root}, nil
}

func (c jar) under(name string) jar { return jar{c.job, c.path.JoinPath("ui/spares", name)} }

func (c jar) keep(prefix string, key store.Key) {
	c.set(prefix+key.Label(), key.Secret(), int(store.KeyLifetime.Seconds()))
}

func (c jar) drop(name string) { c.set(name, "", -1) }

func (c jar) set(name, value string, age int) {
	c.job.SetCookie(&http.Cookie{
		Name: name, Value: value, Path: c.path.EscapedPath(), MaxAge: age,
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: c.path.Scheme == "https",
	})
}
