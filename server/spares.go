package server

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"marginalia/models"
	"marginalia/server/internal/store"
	"marginalia/server/internal/web"
)

// spareRoutes serve the copies from which a browser that has lost its storage gets its notebooks back.
type spareRoutes struct {
	Config
	spares *store.Spares
	// Browsers keep trying, so each kind of trouble is logged at most once a minute.
	unusable, storeFull, shareFull, damaged rate.Sometimes
}

// routeSpares makes every route a POST, so that other sites are refused. What it returns lets a page know its store
// from the start, so that a notebook made in an outage has one.
func (s *server) routeSpares(e *echo.Echo, dataDir string) (storeID func() string) {
	r := &spareRoutes{
		Config: s.Config, spares: store.OpenSpares(filepath.Join(dataDir, "spares"), cmp.Or(s.SpareQuota, defaultQuota)),
	}
	for _, trouble := range []*rate.Sometimes{&r.unusable, &r.storeFull, &r.shareFull, &r.damaged} {
		trouble.Interval = time.Minute
	}
	e.POST("/ui/spares", s.work.Quick(r.introduce))
	if s.NoSpares {
		return nil
	}
	e.POST("/ui/spares/old", s.work.Quick(r.collectOldKeys))
	for name, handle := range map[string]func(*web.Job) error{
		"list": r.list, "put": r.put, "get": r.get, "delete": r.delete,
	} {
		e.POST("/ui/spares/:store/"+name, s.work.Quick(r.inThisStore(handle)))
	}
	return func() string { return r.identity().ID }
}

// identity is empty if no spares can be kept.
func (r *spareRoutes) identity() store.Identity {
	if r.NoSpares {
		return store.Identity{}
	}
	identity, err := r.spares.Identity()
	if err != nil {
		r.unusable.Do(func() { r.Log.Error("no spares can be kept; check --data-dir", "error", err) })
	}
	return identity
}

// inThisStore refuses what was meant for a store that used to answer at this address.
func (r *spareRoutes) inThisStore(handle func(*web.Job) error) func(*web.Job) error {
	return func(j *web.Job) error {
		if id := r.identity().ID; id == "" || id != j.Param("store") {
			return models.Errorf(web.CodeNotFound, "This server has another store of spare copies.")
		}
		j.Response().Header().Set(echo.HeaderCacheControl, "no-store")
		return handle(j)
	}
}

// introduce names the store, and says whether the page should call collectOldKeys.
func (r *spareRoutes) introduce(j *web.Job) error {
	identity := r.identity()
	oldKeys := identity.OldKeys || len(cookiesOf(j, releasedCookie)) > 0
	return web.SendJSON(j, http.StatusOK, map[string]any{"store": identity.ID, "old_keys": oldKeys})
}

// collectOldKeys takes the cookie of release 32854b7 off the site's path, and passes its key on to list.
// All servers on a host shared that key, so a copy waits at this route for the others that still have spares under it.
func (r *spareRoutes) collectOldKeys(j *web.Job) error {
	site, err := siteJar(j)
	if err != nil {
		return err
	}
	for _, key := range keysOf(j, releasedCookie) {
		site.under("old").keep(oldKeyCookie, key)
	}
	if len(cookiesOf(j, releasedCookie)) > 0 {
		site.drop(releasedCookie)
	}
	for _, key := range keysOf(j, releasedCookie, oldKeyCookie) {
		if r.spares.Has(key) {
			site.under(r.identity().ID).keep(oldKeyCookie, key)
		}
	}
	j.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return web.SendJSON(j, http.StatusOK, true)
}

type spareList struct {
	Revisions map[string]int64 `json:"revisions"`
	// Again asks the page to repeat the request with its new key. Spares move only to a key that the browser has
	// shown, so an answer that is lost on the way loses nothing.
	Again bool `json:"again,omitempty"`
}

// list alone gives out and renews keys. It first does what the request's cookies ask for.
func (r *spareRoutes) list(j *web.Job) error {
	site, err := siteJar(j)
	if err != nil {
		return err
	}
	cookies := site.under(j.Param("store"))
	if asksToForget(j) {
		if err := r.forget(j, cookies); err != nil {
			return err
		}
	}
	key, known := keyOf(j)
	if !known {
		cookies.keep(keyCookie, store.NewKey())
		return web.SendJSON(j, http.StatusOK, spareList{map[string]int64{}, len(keysOf(j, oldKeyCookie)) > 0})
	}
	if err := r.gatherUnder(key, j, cookies); err != nil {
		return err
	}
	for _, deleted := range cookiesOf(j, deletedCookie) {
		if err := r.spares.Delete(key, strings.Split(deleted.Value, ".")...); err != nil {
			return err
		}
	}
	revisions, err := r.spares.List(key)
	if err != nil {
		return err
	}
	if slices.Contains(slices.Collect(maps.Values(revisions)), 0) {
		r.damaged.Do(func() { r.Log.Warn("a spare is damaged; its browser will send it again if it can") })
	}
	cookies.keep(keyCookie, key)
	return web.SendJSON(j, http.StatusOK, spareList{Revisions: revisions})
}

// gatherUnder moves the spares of the browser's other keys to this one, and drops those keys.
func (r *spareRoutes) gatherUnder(key store.Key, j *web.Job, cookies jar) error {
	for _, cookie := range cookiesOf(j, keyCookie, oldKeyCookie) {
		if other, valid := store.ParseKey(cookie.Value); valid {
			if err := r.spares.Move(other, key); err != nil {
				return err
			}
		}
		if cookie.Name != keyCookie+key.Label() {
			cookies.drop(cookie.Name)
		}
	}
	return nil
}

func (r *spareRoutes) forget(j *web.Job, cookies jar) error {
	for _, key := range keysOf(j, keyCookie, oldKeyCookie) {
		if err := r.spares.Forget(key); err != nil {
			return err
		}
	}
	for _, cookie := range cookiesOf(j, keyCookie, oldKeyCookie, deletedCookie, forgetCookie) {
		cookies.drop(cookie.Name)
	}
	return nil
}

// put answers whether the spare is kept. Its content is never read.
func (r *spareRoutes) put(j *web.Job) error {
	key, known := keyOf(j)
	if !known { // the browser refuses cookies
		return web.SendJSON(j, http.StatusOK, false)
	}
	revision, badNumber := strconv.ParseInt(j.QueryParam("revision"), 10, 64)
	if badNumber != nil || revision < 1 {
		return web.Invalid("A spare's revision is a whole number from 1.")
	}
	err := r.spares.Put(key, j.QueryParam("id"), revision, j.Body)
	switch {
	case errors.Is(err, store.ErrBadName):
		return web.Invalid("A spare has an id of small letters and digits, and a revision of at most 15 digits.")
	case errors.Is(err, store.ErrShareFull):
		r.shareFull.Do(func() { r.Log.Warn("spare not stored: one browser's share of --spare-quota is full") })
	case errors.Is(err, store.ErrFull):
		r.storeFull.Do(func() { r.Log.Warn("spare not stored: the store is full; raise --spare-quota") })
	case err != nil:
		r.unusable.Do(func() { r.Log.Error("spare not stored", "error", web.WithoutNames(err)) })
	}
	return web.SendJSON(j, http.StatusOK, err == nil)
}

// get answers null if there is no intact spare. A 404 could also be a proxy's, during a restart.
func (r *spareRoutes) get(j *web.Job) error {
	key, known := keyOf(j)
	if !known {
		return web.SendJSON(j, http.StatusOK, nil)
	}
	content, err := r.spares.Get(key, j.QueryParam("id"))
	if errors.Is(err, store.ErrNotFound) {
		return web.SendJSON(j, http.StatusOK, nil)
	} else if err != nil {
		return err
	}
	return web.Send(j, http.StatusOK, echo.MIMEApplicationJSON, content)
}

func (r *spareRoutes) delete(j *web.Job) error {
	key, known := keyOf(j)
	if known {
		if err := r.spares.Delete(key, j.QueryParam("id")); err != nil {
			return err
		}
	}
	return web.SendJSON(j, http.StatusOK, known)
}
