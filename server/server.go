// Package server is Marginalia's HTTP side. It keeps no state but shared snapshots, spare copies and rooms:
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

	"marginalia/models/budget"
	"marginalia/server/internal/classroom"
	"marginalia/server/internal/classroom/room"
	"marginalia/server/internal/classroom/storage"
	"marginalia/server/internal/pure"
	"marginalia/server/internal/store"
	"marginalia/server/internal/web"
	"marginalia/views/site"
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
	// RoomQuota does the same for rooms; 4 GiB by default.
	RoomQuota int64
	// NATS names outside servers for rooms. Without it they are kept in DataDir.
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
	address   web.Address
	work      *web.Lanes
}

// Site answers every request.
type Site struct {
	*echo.Echo
	rooms *classroom.Service
}

// Close ends the event streams, and lets go of the rooms.
func (s *Site) Close() { s.rooms.Close() }

// Handler returns the whole site.
func Handler(config Config) *Site { return routes(config, web.NewLanes()) }

func routes(config Config, work *web.Lanes) *Site {
	config.Addr = cmp.Or(config.Addr, defaultAddr)
	config.Log = cmp.Or(config.Log, slog.Default())
	dir := cmp.Or(config.DataDir, filepath.Join(xdg.DataHome, "marginalia"))
	s := &server{Config: config, snapshots: store.Open(dir, cmp.Or(config.Quota, defaultQuota)), work: work}
	s.address = web.Address{Listen: config.Addr, Public: config.PublicURL}

	e := web.Setup{Log: s.Log, PublicURL: s.PublicURL, Statuses: classroom.Statuses}.Router()
	pure.Route(e, work)
	e.Match(web.PageMethods, "/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	e.Match(web.PageMethods, "/s/:name", s.work.Quick(s.snapshot))
	e.Match(web.PageMethods, web.EmbedRoute, s.work.Quick(s.snapshot))
	e.POST("/ui/share", s.work.Quick(s.share))
	e.Use(offer(site.Services{ShortLinks: true, Classes: true, SpareStore: s.routeSpares(e, dir)}))
	rooms := classroom.Route(e, classroom.Config{
		Options: room.Options{Options: storage.Options{Dir: dir, URL: s.NATS, Log: s.Log}, Quota: s.RoomQuota},
		Address: s.address, Work: work,
	})
	return &Site{e, rooms}
}

// offer tells the pages what they can offer.
func offer(services site.Services) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			c.SetRequest(c.Request().WithContext(site.With(c.Request().Context(), services)))
			return next(c)
		}
	}
}

// Run serves until ctx ends, then lets the requests under way finish. It writes its address to out.
func Run(ctx context.Context, config Config, out io.Writer) error {
	if err := cmp.Or(checkPublicURL(config.PublicURL), storage.CheckURL(config.NATS)); err != nil {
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
	whole := Handler(config)
	defer whole.Close()
	whole.rooms.Announce()
	httpServer := &http.Server{
		Handler:           whole,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      3 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(config.Log.Handler(), slog.LevelDebug),
	}
	httpServer.RegisterOnShutdown(whole.rooms.EndStreams)
	// With so little kept in memory, Go would collect garbage every few requests. This is never touched, so it takes no RAM.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	// With a thread to spare, a small request starts at once, instead of when Go next interrupts a long computation.
	runtime.GOMAXPROCS(budget.Cores + 1)
	fmt.Fprintf(out, "Marginalia is at %s\n", web.Address{Listen: config.Addr, Public: config.PublicURL}.Reachable())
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
	if address, isWeb := web.ParseAddress(text); text == "" || isWeb && address.RawQuery == "" && address.Fragment == "" {
		return nil
	}
	return fmt.Errorf("--public-url must be a whole address such as https://example.org/marginalia, not %q", text)
}
