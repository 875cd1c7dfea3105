package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
)

// A lecture hall's network.
const (
	hallDelay     = 100 * time.Millisecond
	hallBitsPerMs = 5000
)

// delayed is a proxy that holds each request back. Unless bitsPerMs is 0, all answers share a line of that speed.
func delayed(address string, delay time.Duration, bitsPerMs int) *httptest.Server {
	target, _ := url.Parse(address) // the server printed it
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(io.Discard, "", 0) // closing the browser breaks off a request
	proxy.FlushInterval = -1
	var line sync.Mutex
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(delay)
		if bitsPerMs > 0 {
			w = throttled{w, &line, bitsPerMs}
		}
		proxy.ServeHTTP(w, r)
	}))
}

type throttled struct {
	http.ResponseWriter
	line      *sync.Mutex
	bitsPerMs int
}

func (t throttled) Unwrap() http.ResponseWriter { return t.ResponseWriter }

func (t throttled) Write(part []byte) (int, error) {
	t.line.Lock()
	time.Sleep(time.Duration(8*len(part)) * time.Millisecond / time.Duration(t.bitsPerMs))
	t.line.Unlock()
	return t.ResponseWriter.Write(part)
}

// transfer is what probe.js finds of a page's load.
type transfer struct {
	Requests float64 `json:"requests"`
	Bytes    float64 `json:"bytes"`
	Foreign  float64 `json:"foreign"`
}

// firstLoad visits the home page twice over a lecture hall's network. It is usable once its scripts listen.
func (b *bench) firstLoad(ctx context.Context) error {
	return b.withSite(ctx, func(s *site) error {
		// Another visitor has been first, so the server has its files compressed.
		if err := withBrowser(ctx, s.url, func(context.Context) error { return nil }); err != nil {
			return err
		}
		proxy := delayed(s.url, hallDelay, hallBitsPerMs)
		defer proxy.Close()
		return withBrowser(ctx, "", func(ctx context.Context) error {
			for _, visit := range []string{"first", "second"} {
				if err := chromedp.Do(ctx, chromedp.Navigate("about:blank"), chromedp.Navigate(proxy.URL)); err != nil {
					return err
				}
				usable, err := ask[float64](ctx, "whenUsable()")
				if err != nil {
					return err
				}
				time.Sleep(2 * time.Second)
				loaded, err := ask[transfer](ctx, "transferred()")
				if err != nil {
					return err
				}
				fmt.Printf("%s load: usable within %.2f s; %.0f KB in %.0f requests, %.0f to other hosts\n",
					visit, usable/1000, loaded.Bytes/1000, loaded.Requests, loaded.Foreign)
			}
			return nil
		})
	})
}
