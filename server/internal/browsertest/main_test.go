package browsertest

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

var stopChromium = func() {}

func TestMain(m *testing.M) {
	code := m.Run()
	stopChromium()
	os.Exit(code)
}

// startChromium starts the one browser that all tests share; each has a profile of its own in it.
var startChromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromiumPath()),
		chromedp.Flag("no-sandbox", os.Getuid() == 0),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-smooth-scrolling", true),
		// Beside chromedp's own two: each profile would start a renderer for an address bar that nobody sees.
		chromedp.Flag("disable-features", "Translate,BlinkGenPropertyTrees,"+
			"WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI"),
		// This name is not a secure context, just as a teacher's address on a classroom network is not.
		chromedp.Flag("host-resolver-rules", "MAP "+classroomHost+" 127.0.0.1"),
		chromedp.Flag("no-proxy-server", true),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	stopChromium = func() {
		_ = chromedp.Cancel(ctx) // if it will not close, the allocator kills it
		stop()
		stopAllocator()
	}
	return ctx, chromedp.Do(ctx)
})

const classroomHost = "classroom.test"

func chromiumPath() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func chromium(t *testing.T) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("browser tests do not run under -short")
	}
	if isHurried() {
		lacking(t, "the browser tests outlast go test's ten minutes; give -timeout 1h, or choose some with -run")
	}
	if chromiumPath() == "" {
		lacking(t, "chromium is not on PATH; install it to run the browser tests")
	}
	ctx, err := startChromium()
	if err != nil {
		t.Fatalf("chromium did not start: %v", err)
	}
	return ctx
}

// isHurried reports whether all the tests are to run within the default time limit.
func isHurried() bool {
	limit := flag.Lookup("test.timeout").Value.(flag.Getter).Get().(time.Duration)
	return flag.Lookup("test.run").Value.String() == "" && limit > 0 && limit <= 10*time.Minute
}

func lacking(t *testing.T, message string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(message)
	}
	t.Skip(message)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
