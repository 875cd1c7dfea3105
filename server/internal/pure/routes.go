// Package pure has the routes whose answers are functions of their requests. They need no disk and no network, so
// they can also run in a browser.
package pure

import (
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"marginalia/models/heavy"
	"marginalia/server/internal/web"
)

// Handler is a whole site of these routes alone. Its pages offer no short links, classes or spare copies.
func Handler(log *slog.Logger) http.Handler {
	e, work := web.Setup{Log: log}.Router(), web.NewLanes()
	Route(e, work)
	e.POST("/ui/share", work.Quick(share))
	return e
}

// Route adds to a site the routes that are the same on every site.
func Route(e *echo.Echo, work *web.Lanes) {
	if heavy.Absent {
		e.POST("/api/*", func(echo.Context) error { return heavy.Refuse() })
	} else {
		routePagesAndAPI(e, work)
	}

	// The routes under /ui serve this program's own page, and change with it.
	recent := newRecent()
	e.POST("/ui/cell", work.Quick(recent.renderCell))
	e.POST("/ui/panel", work.Anytime(recent.renderPanel))
	e.POST("/ui/edit", work.Quick(web.Sending(applyEdit)))
	e.POST("/ui/csv", work.Quick(web.Sending(exportCSV)))
	e.POST("/ui/python", work.Quick(web.Sending(exportPython)))
	e.POST("/ui/preview", work.Upload(previewImport))
	e.POST("/ui/predict", work.Upload(predictForFile))
	e.POST("/ui/open", work.Quick(web.Sending(openNotebook)))
	e.POST("/ui/export", work.Slow(ofNotebook(exportHTML)))
	e.POST("/ui/shared", work.Quick(ofNotebook(sharedCopy)))
	e.POST("/ui/disclosures", work.Quick(listDisclosures))
	e.POST("/ui/work", work.Slow(ofNotebook(readWork)))
	e.POST("/ui/results", work.Quick(tabulateWork))
	e.POST("/ui/proof", work.Quick(proofFigure))
	e.POST("/ui/file", work.Slow(exportFile))
	e.POST("/ui/step-pages", work.Slow(ofNotebook(stepPages)))
	e.POST("/ui/search", work.Quick(find))
	e.POST("/ui/link", work.Quick(ofNotebook(packNotebook)))
}

func routePagesAndAPI(e *echo.Echo, work *web.Lanes) {
	e.Match(web.PageMethods, "/static/:hash/*", web.Asset)
	e.Match(web.PageMethods, "/", work.Quick(home))
	e.Match(web.PageMethods, "/lessons", work.Quick(lessonList))
	e.Match(web.PageMethods, "/lessons/", func(c echo.Context) error { return c.Redirect(http.StatusFound, "../lessons") })
	e.Match(web.PageMethods, "/lessons/:name", work.Quick(lesson))
	e.Match(web.PageMethods, "/gallery", work.Quick(galleryList))
	e.Match(web.PageMethods, "/gallery/", func(c echo.Context) error { return c.Redirect(http.StatusFound, "../gallery") })
	e.Match(web.PageMethods, "/gallery/:name", work.Quick(exhibit))

	e.POST("/api/v1/fit", work.QuickShared(fit))
	e.POST("/api/v1/figure", work.QuickShared(figure))
	e.POST("/api/v1/crossval", work.SlowShared(crossValidate))
	e.POST("/api/v1/compare", work.SlowShared(compare))
	e.POST("/api/v1/import", work.Upload(web.Sending(importFile)))
}
