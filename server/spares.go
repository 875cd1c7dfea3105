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
)

// keyCookie holds the only copy of a browser's key.
const keyCookie = "marginalia_spares"

// routeSpares serves the copies from which a browser that has lost its storage gets its notebooks back.
// Every route is a POST, so that other sites are refused.
func (s *server) routeSpares(e *echo.Echo, dataDir string) {
	s.spares = store.OpenSpares(filepath.Join(dataDir, "spares"), cmp.Or(s.SpareQuota, defaultQuota))
	e.POST("/ui/spares", s.quick(s.listSpares))
	if !s.NoSpares {
		e.POST("/ui/spares/put", s.quick(s.putSpare))
		e.POST("/ui/spares/get", s.quick(s.getSpare))
		e.POST("/ui/spares/delete", s.quick(s.deleteSpare))
	}
}

func keyOf(j *job) (store.Key, bool) {
	cookie, err := j.Cookie(keyCookie)
	if err != nil {
		return store.Key{}, false
	}
	return store.ParseKey(cookie.Value)
}

// listSpares alone gives out and renews keys. ?root is the site as the browser sees it, which a proxy hides.
func (s *server) listSpares(j *job) error {
	if s.NoSpares {
		return sendJSON(j, http.StatusOK, map[string]any{"revisions": nil})
	}
	root, isWeb := webAddress(j.QueryParam("root"))
	if !isWeb {
		return invalid("The request does not give the site's address as root.")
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
		s.Log.Error("spares not listed", "error", withoutNames(err))
		revisions = nil
	}
	return sendJSON(j, http.StatusOK, map[string]any{"revisions": revisions})
}

// putSpare answers whether the spare is kept. The content is the browser's business, and is never read.
func (s *server) putSpare(j *job) error {
	key, known := keyOf(j)
	if !known { // the browser refuses cookies
		return sendJSON(j, http.StatusOK, false)
	}
	revision, badNumber := strconv.ParseInt(j.QueryParam("revision"), 10, 64)
	if badNumber != nil {
		return invalid("A spare's revision is a whole number.")
	}
	err := s.spares.Put(key, j.QueryParam("id"), revision, j.body)
	if errors.Is(err, store.ErrBadName) {
		return invalid("A spare has an id of small letters and digits, and a revision from 0.")
	} else if err != nil && !errors.Is(err, store.ErrFull) {
		s.Log.Error("spare not stored", "error", withoutNames(err))
	}
	return sendJSON(j, http.StatusOK, err == nil)
}

func (s *server) getSpare(j *job) error {
	missing := models.Errorf(codeNotFound, "The server has no intact spare copy of this notebook.")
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
	return send(j, http.StatusOK, echo.MIMEApplicationJSON, content)
}

func (s *server) deleteSpare(j *job) error {
	key, known := keyOf(j)
	if known {
		if err := s.spares.Delete(key, j.QueryParam("id")); err != nil {
			return err
		}
	}
	return sendJSON(j, http.StatusOK, known)
}
