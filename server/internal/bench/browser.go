package main

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"log"
	"math"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"marginalia/models/notebook"
)

//go:embed probe.js
var probe string

// withBrowser opens an address in a fresh Chromium, at 1280 × 800.
func withBrowser(ctx context.Context, address string, use func(context.Context) error) error {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	defer closeBrowser()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800), visit(address)); err != nil {
		return err
	}
	return use(ctx)
}

func visit(address string) chromedp.Action[chromedp.Void] {
	return chromedp.Steps(chromedp.Navigate(address), chromedp.WaitReady(chromedp.CSS("main[data-ready]")), chromedp.Sleep(2*time.Second))
}

// ask calls a function of probe.js in the page.
func ask[T any](ctx context.Context, call string) (T, error) {
	return chromedp.Run(ctx, chromedp.Evaluate[T](probe+call))
}

func (b *bench) dragging(ctx context.Context) error {
	return b.withSite(ctx, func(s *site) error {
		for _, c := range []struct {
			n, classes int
			delay      time.Duration
		}{{200, 2, 0}, {2000, 2, 0}, {200, 2, 100 * time.Millisecond}, {150, 3, 0}} {
			n := oneCell(notebook.SVM, rbf(0.5, 1), c.n, 1)
			if c.classes > 2 {
				n.Data[n.Cells[0].Data] = clusters(c.n, c.classes)
			}
			link, err := n.EncodeLink()
			if err != nil {
				return err
			}
			address := s.url
			if c.delay > 0 {
				proxy := delayed(s.url, c.delay)
				defer proxy.Close()
				address = proxy.URL + "/"
			}
			fmt.Printf("%4d points, %d classes, %3d ms delay: ", c.n, c.classes, c.delay.Milliseconds())
			if err := withBrowser(ctx, address+"#notebook="+link, drag); err != nil {
				return err
			}
		}
		if err := turnInThreeD(ctx, s); err != nil {
			return err
		}
		return dragAmongSamples(ctx, s)
	})
}

func delayed(address string, delay time.Duration) *httptest.Server {
	target, _ := url.Parse(address) // the server printed it
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(io.Discard, "", 0) // closing the browser breaks off a request
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(delay)
		proxy.ServeHTTP(w, r)
	}))
}

// drag moves a support vector round a small circle for ten seconds, with real mouse events.
func drag(ctx context.Context) error {
	// Left on, these would copy every request and every change of the page to this program.
	for _, inspect := range []cdp.Command[cdp.Empty, cdp.Empty]{network.Disable, css.Disable, dom.Disable} {
		if _, err := chromedp.Call(ctx, inspect, cdp.Empty{}); err != nil {
			return err
		}
	}
	start, err := ask[place](ctx, "watchDrag()")
	if err != nil {
		return err
	}
	if err := chromedp.Do(ctx, chromedp.MouseEvent(chromedp.MousePressed, start.X, start.Y, chromedp.ButtonLeft, chromedp.ClickCount(1))); err != nil {
		return err
	}
	// A mouse reports at its own rate, whether or not the page has answered.
	reports := time.NewTicker(8 * time.Millisecond)
	defer reports.Stop()
	for began := time.Now(); time.Since(began) < 10*time.Second; <-reports.C {
		sin, cos := math.Sincos(math.Pi * time.Since(began).Seconds())
		go func() {
			_ = chromedp.Do(ctx, chromedp.MouseEvent(chromedp.MouseMoved, start.X+20*sin, start.Y+10*(1-cos), chromedp.ButtonLeft)) // a lost move shows in the count
		}()
	}
	seen, err := ask[dragged](ctx, "window.dragged")
	fmt.Printf("%.1f fresh frames/s of %.1f; the held mark at most %.1f px from the pointer\n", seen.Fresh/seen.Seconds, seen.Frames/seen.Seconds, seen.Lag)
	return err
}

func (b *bench) firstLoad(ctx context.Context) error {
	return b.withSite(ctx, func(s *site) error {
		return withBrowser(ctx, s.url, func(ctx context.Context) error {
			for _, visitName := range []string{"first", "second"} {
				loaded, err := ask[transfer](ctx, "transferred()")
				if err != nil {
					return err
				}
				fmt.Printf("%s load: %.0f KB in %.0f requests, %.0f to other hosts\n", visitName, loaded.Bytes/1000, loaded.Requests, loaded.Foreign)
				if err := chromedp.Do(ctx, chromedp.Navigate("about:blank"), visit(s.url)); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// What probe.js returns.
type (
	place struct {
		X float64 `json:"x"`
		Y float64 `json:"y"`
	}
	dragged struct {
		Seconds float64 `json:"seconds"`
		Frames  float64 `json:"frames"`
		Fresh   float64 `json:"fresh"`
		Lag     float64 `json:"lag"`
	}
	transfer struct {
		Requests float64 `json:"requests"`
		Bytes    float64 `json:"bytes"`
		Foreign  float64 `json:"foreign"`
	}
)
