package main

import (
	"context"
	_ "embed"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"marginalia/models"
	"marginalia/models/notebook"
)

//go:embed probe.js
var probe string

// withBrowser opens an address, if there is one, in a fresh Chromium, at 1280 × 800.
func withBrowser(ctx context.Context, address string, use func(context.Context) error) error {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	defer closeBrowser()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	open := chromedp.Steps(chromedp.EmulateViewport(1280, 800))
	if address != "" {
		open = chromedp.Steps(open, visit(address))
	}
	if err := chromedp.Do(ctx, open); err != nil {
		return err
	}
	return use(ctx)
}

func visit(address string) chromedp.Action[chromedp.Void] {
	return chromedp.Steps(
		chromedp.Navigate(address),
		chromedp.WaitReady(chromedp.CSS("main[data-ready]")),
		chromedp.Sleep(2*time.Second),
	)
}

// ask calls a function of probe.js in the page.
func ask[T any](ctx context.Context, call string) (T, error) {
	return chromedp.Run(ctx, chromedp.Evaluate[T](probe+call, chromedp.EvalAwaitPromise))
}

// dragging drags a point of an RBF cell.
func (b *bench) dragging(ctx context.Context) error {
	return b.withSite(ctx, func(s *site) error {
		for _, c := range []struct {
			n, classes, panes int
			delay             time.Duration
		}{{200, 2, 1, hallDelay}, {200, 2, 1, 0}, {2000, 2, 1, 0}, {200, 2, 3, 0}, {150, 3, 1, 0}} {
			if s.isFirst() && (c.classes > 2 || c.panes > 1) {
				return nil
			}
			link, err := s.link(toDrag(c.n, c.classes, c.panes))
			if err != nil {
				return err
			}
			address := s.url
			if c.delay > 0 {
				proxy := delayed(s.url, c.delay, 0)
				defer proxy.Close()
				address = proxy.URL + "/"
			}
			fmt.Printf("%4d points, %d classes, %d panes, %3d ms delay: ", c.n, c.classes, c.panes, c.delay.Milliseconds())
			if err := withBrowser(ctx, address+link, drag); err != nil {
				return err
			}
		}
		if err := dragAmongSamples(ctx, s); err != nil {
			return err
		}
		if err := turnInThreeD(ctx, s); err != nil || s.format() < 3 {
			return err
		}
		return slideAlongW(ctx, s)
	})
}

// toDrag returns an RBF cell. Its panes, if it has several, have C = 1, 10, 100 and so on.
func toDrag(points, classes, panes int) notebook.Notebook {
	n := oneCell(notebook.SVM, rbf(0.5, 1), points, 1)
	cell := &n.Cells[0]
	if classes > 2 {
		n.Data[cell.Data] = clusters(points, classes)
	}
	for i := 0; i < panes && panes > 1; i++ {
		fit := notebook.Fit{Model: models.SVM}
		fit.Set("c", math.Pow10(i))
		cell.Fits, cell.Layout = append(cell.Fits, fit), notebook.SideBySide
	}
	return n
}

// drag moves a support vector round a small circle, with real mouse events.
func drag(ctx context.Context) error { return circle(ctx, "watchDrag()", 20) }

// circle takes hold where a call of probe.js says, and swings so many pixels to each side.
func circle(ctx context.Context, watch string, swing float64) error {
	// Left on, these would copy every request and every change of the page to this program.
	for _, inspect := range []cdp.Command[cdp.Empty, cdp.Empty]{network.Disable, css.Disable, dom.Disable} {
		if _, err := chromedp.Call(ctx, inspect, cdp.Empty{}); err != nil {
			return err
		}
	}
	start, err := ask[place](ctx, watch)
	if err != nil {
		return err
	}
	if err := chromedp.Do(
		ctx,
		chromedp.MouseEvent(chromedp.MousePressed, start.X, start.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	); err != nil {
		return err
	}
	// A mouse reports at its own rate, whether or not the page has answered.
	reports := time.NewTicker(8 * time.Millisecond)
	defer reports.Stop()
	for began := time.Now(); time.Since(began) < dragTime; <-reports.C {
		sin, cos := math.Sincos(math.Pi * time.Since(began).Seconds())
		go func() {
			_ = chromedp.Do(
				ctx,
				chromedp.MouseEvent(chromedp.MouseMoved, start.X+swing*sin, start.Y+10*(1-cos), chromedp.ButtonLeft),
			) // a lost move shows in the count
		}()
	}
	seen, err := ask[dragged](ctx, "window.dragged")
	fmt.Printf(
		"%.1f fresh frames/s of %.1f; the held mark at most %.1f px from the pointer\n",
		seen.Fresh/seen.Seconds,
		seen.Frames/seen.Seconds,
		seen.Lag,
	)
	return err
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
)
