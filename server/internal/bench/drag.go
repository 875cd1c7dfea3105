package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"marginalia/models"
	"marginalia/models/notebook"
)

// dragging drags a point, a box in 3D or a slider, in each kind of cell.
func (b *bench) dragging(ctx context.Context) error {
	amongSamples := newCell(notebook.Regression, models.Params{"kernel": "rbf", "gamma": 0.3, "lambda": 0.1}, models.Ridge)
	amongSamples.Show = []string{"truth", "samples"}
	box := newCell(notebook.Regression, nil)
	box.Show = []string{notebook.ThreeD}
	wide := func(kernel string) notebook.Notebook {
		return holding(newCell(notebook.SVM, models.Params{"kernel": kernel, "standardize": true}), drawn("breast_cancer", 0))
	}
	return b.withSite(ctx, func(s *site) error {
		for _, c := range []struct {
			name string
			// format is the first that can hold the notebook.
			format int
			book   notebook.Notebook
			delay  time.Duration
			move   func(context.Context) error
		}{
			{"200 points, behind 100 ms", 1, toDrag(moonData(200, 1), 1), hallDelay, drag},
			{"200 points", 1, toDrag(moonData(200, 1), 1), 0, drag},
			{"2,000 points", 1, toDrag(moonData(2000, 1), 1), 0, drag},
			{"200 points, three panes", 2, toDrag(moonData(200, 1), 3), 0, drag},
			{"150 points of three classes", 2, toDrag(clusters(150, 3), 1), 0, drag},
			{"50 points, 20 other samples", 2, holding(amongSamples, drawn("wave", 50)), 0, drag},
			{"200 points, turned in 3D", 2, holding(box, drawn("correlated", 200)), 0, drag},
			{"C's slider, 569 × 30, linear", 3, wide("linear"), 0, slide},
			{"C's slider, 569 × 30, RBF", 3, wide("rbf"), 0, slide},
		} {
			if s.format() < c.format {
				break
			}
			link, err := s.link(c.book)
			if err != nil {
				return err
			}
			address := s.url
			if c.delay > 0 {
				proxy := delayed(s.url, c.delay, 0)
				defer proxy.Close()
				address = proxy.URL + "/"
			}
			fmt.Printf("%-30s", c.name)
			if err := withBrowser(ctx, address+link, c.move); err != nil {
				return err
			}
		}
		return nil
	})
}

// toDrag returns an RBF cell. Its panes, if it has several, have C = 1, 10, 100 and so on.
func toDrag(data notebook.Data, panes int) notebook.Notebook {
	cell := newCell(notebook.SVM, rbf(0.5, 1))
	for i := 0; i < panes && panes > 1; i++ {
		fit := notebook.Fit{Model: models.SVM}
		fit.Set("c", math.Pow10(i))
		cell.Fits, cell.Layout = append(cell.Fits, fit), notebook.SideBySide
	}
	return holding(cell, data)
}

// slide moves C's slider far enough to take a new value at each frame.
func slide(ctx context.Context) error { return circle(ctx, "watchSlider()", 60) }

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
	press := chromedp.MouseEvent(chromedp.MousePressed, start.X, start.Y, chromedp.ButtonLeft, chromedp.ClickCount(1))
	if err := chromedp.Do(ctx, press); err != nil {
		return err
	}
	// A mouse reports at its own rate, whether or not the page has answered.
	reports := time.NewTicker(8 * time.Millisecond)
	defer reports.Stop()
	for began := time.Now(); time.Since(began) < dragTime; <-reports.C {
		sin, cos := math.Sincos(math.Pi * time.Since(began).Seconds())
		move := chromedp.MouseEvent(chromedp.MouseMoved, start.X+swing*sin, start.Y+10*(1-cos), chromedp.ButtonLeft)
		go func() { _ = chromedp.Do(ctx, move) }() // a lost move shows in the count
	}
	seen, err := ask[dragged](ctx, "window.dragged")
	fmt.Printf("%.1f fresh frames/s of %.1f; the held mark at most %.1f px from the pointer\n",
		seen.Fresh/seen.Seconds, seen.Frames/seen.Seconds, seen.Lag)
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
