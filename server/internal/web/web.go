// Package web is what all routes share: reading a request, taking turns at the cores, answering and refusing.
package web

import (
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
)

// PageMethods are those that a page answers.
var PageMethods = []string{http.MethodGet, http.MethodHead}

// Setup holds what applies to every route of a site.
type Setup struct {
	Log *slog.Logger
	// PublicURL, if set, is an address whose pages may post here.
	PublicURL string
	// Statuses gives the HTTP status of each code of refusal that the site adds to this package's.
	Statuses map[string]int
}

// Router returns a site without routes.
func (s Setup) Router() *echo.Echo {
	e := echo.New()
	e.HTTPErrorHandler = s.report
	e.Use(
		s.logRequests,
		middleware.RecoverWithConfig(middleware.RecoverConfig{DisableStackAll: true, LogErrorFunc: withStack}),
		s.guard(),
	)
	return e
}
