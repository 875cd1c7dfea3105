// Package server is Marginalia's HTTP side. It keeps no state but shared snapshots, spare copies and live classes:
// every other answer is a function of its request.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"marginalia/server/internal/store"
)

// Config holds a server's settings. Its zero value is usable.
type Config struct {
	// Addr is where to listen; 127.0.0.1:8080 by default.
	Addr string
	// DataDir holds shared snapshots and spare copies; by default it is in the user's data folder.
	DataDir string
	// Quota bounds the snapshots' total size in bytes; 1 GiB by default.
	Quota int64
	// SpareQuota does the same for the spare copies of browsers' notebooks, and NoSpares keeps none.
	SpareQuota int64
	NoSpares   bool
	// NATS names outside servers for live classes. Without it they are kept in DataDir.
	NATS string
	// PublicURL, if set, is the address that shared links begin with.
	PublicURL string
	// Log hears of failures and, at debug level, of every request. It never gets users' data.
	Log *slog.Logger
}

const (
	defaultAddr  = "127.0.0.1:8080"
	defaultQuota = 1 << 30
	// shutdownGrace lets a fit that has just begun use its whole time budget.
	shutdownGrace = 12 * time.Second
)

type server struct {
	Config
	snapshots *store.Store
	spares    *store.Spares
	classes   *classes
	work      *lanes
}

// Site answers every request.
type Site struct {
	*echo.Echo
	classes *classes
}

// Close ends the event streams, and lets go of the live classes.
func (s *Site) Close() {
	s.classes.leave()
	s.classes.rooms.Close()
}

// Handler returns the whole site.
func Handler(config Config) *Site { return routes(config, newLanes()) }

func routes(config Config, work *lanes) *Site {
	config.Addr = cmp.Or(config.Addr, defaultAddr)
	config.Log = cmp.Or(config.Log, slog.Default())
	dir := cmp.Or(config.DataDir, filepath.Join(xdg.DataHome, "marginalia"))
	s := &server{Config: config, snapshots: store.Open(dir, cmp.Or(config.Quota, defaultQuota)), work: work}

	e := echo.New()
	e.HTTPErrorHandler = s.report
	e.Use(
		s.logRequests,
		middleware.RecoverWithConfig(middleware.RecoverConfig{DisableStackAll: true, LogErrorFunc: withStack}),
		s.guard(),
	)
	pages := []string{http.MethodGet, http.MethodHead}
	e.Match(pages, "/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	e.Match(pages, "/static/:hash/*", asset)
	e.Match(pages, "/", s.quick(home))
	e.Match(pages, "/lessons", s.quick(lessonList))
	e.Match(pages, "/lessons/", func(c echo.Context) error { return c.Redirect(http.StatusFound, "../lessons") })
	e.Match(pages, "/lessons/:name", s.quick(lesson))
	e.Match(pages, "/gallery", s.quick(galleryList))
	e.Match(pages, "/gallery/", func(c echo.Context) error { return c.Redirect(http.StatusFound, "../gallery") })
	e.Match(pages, "/gallery/:name", s.quick(exhibit))
	e.Match(pages, "/s/:name", s.quick(s.snapshot))
	e.Match(pages, embedRoute, s.quick(s.snapshot))

	e.POST("/api/v1/fit", s.quick(fit))
	e.POST("/api/v1/figure", s.quick(figure))
	e.POST("/api/v1/crossval", s.slow(crossValidate))
	e.POST("/api/v1/import", s.upload(importFile))

	// The routes under /ui serve this program's own page, and change with it.
	e.POST("/ui/cell", s.quick(renderCell))
	e.POST("/ui/panel", s.quick(renderPanel))
	e.POST("/ui/edit", s.quick(applyEdit))
	e.POST("/ui/csv", s.quick(exportCSV))
	e.POST("/ui/python", s.quick(exportPython))
	e.POST("/ui/preview", s.upload(previewImport))
	e.POST("/ui/open", s.quick(openNotebook))
	e.POST("/ui/share", s.quick(s.share))
	e.POST("/ui/export", s.slow(exportHTML))
	e.POST("/ui/link", s.quick(packNotebook))
	s.routeSpares(e, dir)
	s.routeClasses(e, dir)
	return &Site{e, s.classes}
}

// Run serves until ctx ends, then lets the requests under way finish. It writes its address to out.
func Run(ctx context.Context, config Config, out io.Writer) error {
	if err := cmp.Or(checkPublicURL(config.PublicURL), checkNATS(config.NATS)); err != nil {
		return err
	}
	wanted := cmp.Or(config.Addr, defaultAddr)
	listener, err := net.Listen("tcp", wanted)
	if isTaken(err) {
		return fmt.Errorf("%s is already in use, perhaps by another Marginalia; "+
			"stop that, or choose another port with --addr", wanted)
	} else if err != nil {
		return fmt.Errorf("cannot listen on %s (--addr takes HOST:PORT): %w", wanted, err)
	}
	config.Addr = listener.Addr().String()
	config.Log = cmp.Or(config.Log, slog.Default())
	site := Handler(config)
	defer site.Close()
	site.classes.rooms.Announce()
	httpServer := &http.Server{
		Handler:           site,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      3 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(config.Log.Handler(), slog.LevelDebug),
	}
	httpServer.RegisterOnShutdown(site.classes.leave)
	// With so little kept in memory, Go would collect garbage every few requests. This is never touched, so it takes no RAM.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	fmt.Fprintf(out, "Marginalia is at %s\n", reachableURL(config))
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := httpServer.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return httpServer.Close()
}

// isTaken reads the message because Windows has its own error number, which syscall.EADDRINUSE does not match.
func isTaken(err error) bool {
	return err != nil && (strings.Contains(err.Error(), "address already in use") ||
		strings.Contains(err.Error(), "Only one usage"))
}

func checkPublicURL(text string) error {
	if address, isWeb := webAddress(text); text == "" || isWeb && address.RawQuery == "" && address.Fragment == "" {
		return nil
	}
	return fmt.Errorf("--public-url must be a whole address such as https://example.org/marginalia, not %q", text)
}
