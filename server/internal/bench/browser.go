package main

import (
	"context"
	_ "embed"
	"os"
	"time"

	"github.com/chromedp/chromedp"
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
