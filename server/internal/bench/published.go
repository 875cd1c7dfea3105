package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// homeBitsPerMs is the speed of a student's line.
const homeBitsPerMs = 20_000

// arrival is what probe.js finds of a published page's load, in milliseconds.
type arrival struct {
	Figure float64 `json:"figure"`
	Live   float64 `json:"live"`
}

// publishedSite publishes the whole product, and visits it on a file server that compresses nothing.
func (b *bench) publishedSite(ctx context.Context) error {
	folder := filepath.Join(b.scratch, "published")
	out, err := exec.CommandContext(ctx, b.program.path, "publish", "-o", filepath.Join(folder, "course")).CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	engines, _ := filepath.Glob(filepath.Join(folder, "course", "engine", "*", "*.gz")) // the pattern is valid
	for _, name := range engines {
		file, err := os.Stat(name)
		if err != nil {
			return err
		}
		fmt.Printf("%s: %.2f MB\n", file.Name(), float64(file.Size())/1e6)
	}
	host := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer host.Close()
	for _, address := range []string{"", "lessons/margins-and-slack/"} {
		if err := arriveAndDrag(ctx, host.URL, address); err != nil {
			return err
		}
	}
	return nil
}

// arriveAndDrag times a first visit. After one to the home page, it cuts the line and drags a point.
func arriveAndDrag(ctx context.Context, host, address string) error {
	line := delayed(host, hallDelay, homeBitsPerMs)
	defer line.Close()
	root := line.URL + "/course/"
	return withBrowser(ctx, "", func(ctx context.Context) error {
		watch := page.AddScriptToEvaluateOnNewDocumentParams{Source: probe + "watchArrival()"}
		if _, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, watch); err != nil {
			return err
		}
		if err := chromedp.Do(ctx, chromedp.Navigate(root+address)); err != nil {
			return err
		}
		seen, err := ask[arrival](ctx, "window.arrival")
		if err != nil {
			return err
		}
		fmt.Printf("/%s: a figure after %.2f s, live after %.2f s\n", address, seen.Figure/1000, seen.Live/1000)
		if address != "" {
			return nil
		}
		if _, err := ask[bool](ctx, "navigator.serviceWorker.ready.then(Boolean)"); err != nil {
			return err
		}
		line.CloseClientConnections()
		line.Close()
		book := toDrag(moonData(200, 1), 1)
		link, err := book.EncodeLink()
		if err != nil {
			return err
		}
		if err := chromedp.Do(ctx, chromedp.Navigate("about:blank"), visit(root+"#notebook="+link)); err != nil {
			return err
		}
		fmt.Print("200 points, with the network off: ")
		return drag(ctx)
	})
}
