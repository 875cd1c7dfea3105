package server

import (
	"cmp"
	"errors"
	"net/http"
	"path/filepath"
	"strconv"

	"github.com/labstack/echo/v4"

	"marginalia/models"
	"marginalia/server/internal/store"
	"marginalia/server/internal/web"
)

// keyCookie holds the only copy of a browser's key.
const keyCookie = "marginalia_spares"

// routeSpares serves the copies from which a browser that has lost its storage gets its notebooks back.
// Every route is a POST, so that other sites are refused.
func (s *server) routeSpares(e *echo.Echo, dataDir string) {
	s.spares = store.OpenSpares(filepath.Join(dataDir, "spares"), cmp.Or(s.SpareQuota, defaultQuota))
	e.POST("/ui/spares", s.work.Quick(s.listSpares))
	if !s.NoSpares {
		e.POST("/ui/spares/put", s.work.Quick(s.putSpare))
		e.POST("/ui/spares/get", s.work.Quick(s.getSpare))
		e.POST("/ui/spares/delete", s.work.Quick(s.deleteSpare))
	}
}

func keyOf(j *web.Job) (store.Key, bool) {
	cookie, err := j.Cookie(keyCookie)
	if err != nil {
		return store.Key{}, false
	}
	return store.ParseKey(cookie.Value)
}

// listSpares alone gives out and renews keys. ?root is the site as the browser sees it, which a proxy hides.
func (s *server) listSpares(j *web.Job) error {
	if s.NoSpares {
		return web.SendJSON(j, http.StatusOK, map[string]any{"revisions": nil})
	}
	root, isWeb := web.ParseAddress(j.QueryParam("root"))
	if !isWeb {
		return web.Invalid("The request does not give the site's address as root.")
	}
	key, known := keyOf(j)
	if !known {
		key = store.NewKey()
	}
	j.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	j.SetCookie(&http.Cookie{
		Name: keyCookie, Value: key.Secret(), Path: root.EscapedPath(), MaxAge: int(store.KeyLifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: root.Scheme == "https",
	})
	revisions, err := s.spares.List(key)
	if err != nil {
		s.Log.Error("spares not listed", "error", web.WithoutNames(err))
		revisions = nil
	}
	return web.SendJSON(j, http.StatusOK, map[string]any{"revisions": revisions})
}

// putSpare answers whether the spare is kept. The content is the browser's business, and is never read.
func (s *server) putSpare(j *web.Job) error {
	key, known := keyOf(j)
	if !known { // the browser refuses cookies
		return web.SendJSON(j, http.StatusOK, false)
	}
	revision, badNumber := strconv.ParseInt(j.QueryParam("revision"), 10, 64)
	if badNumber != nil {
		return web.Invalid("A spare's revision is a whole number.")
	}
	err := s.spares.Put(key, j.QueryParam("id"), revision, j.Body)
	if errors.Is(err, store.ErrBadName) {
		return web.Invalid("A spare has an id of small letters and digits, and a revision from 0.")
	} else if err != nil && !errors.Is(err, store.ErrFull) {
		s.Log.Error("spare not stored", "error", web.WithoutNames(err))
	}
	return web.SendJSON(j, http.StatusOK, err == nil)
}

func (s *server) getSpare(j *web.Job) error {
	missing := models.Errorf(web.CodeNotFound, "The server has no intact spare copy of this notebook.")
	key, known := keyOf(j)
	if !known {
		return missing
	}
	content, err := s.spares.Get(key, j.QueryParam("id"))
	if errors.Is(err, store.ErrNotFound) {
		return missing
	} else if err != nil {
		return err
	}
	j.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return web.Send(j, http.StatusOK, echo.MIMEApplicationJSON, content)
}

func (s *server) deleteSpare(j *web.Job) error {
	key, known := keyOf(j)
	if known {
		if err := s.spares.Delete(key, j.QueryParam("id")); err != nil {
			return err
		}
	}
	return web.SendJSON(j, http.StatusOK, known)
}
