package pure

import (
	"context"
	"fmt"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/views/tabview"
	"marginalia/views/ui"
)

// A report is how far a slow tab has come: the share that is done, and the tab as it stands. Readers get each as an
// HTML comment, ahead of the tab itself.
type report struct{ progress, stage string }

// A reporter makes the reports of one tab's work. Stages are drawn once, for the screen that asked first.
type reporter struct {
	ctx             context.Context
	screen          ui.Screen
	tell            func(any)
	last            report
	reported, drawn time.Time
}

func newReporter(ctx context.Context, screen ui.Screen, tell func(any)) *reporter {
	return &reporter{ctx: ctx, screen: screen, tell: tell, reported: time.Now(), drawn: time.Now()}
}

func (r *reporter) progress(done, total int) {
	if time.Since(r.reported) >= 150*time.Millisecond {
		r.reported, r.last.progress = time.Now(), fmt.Sprintf("<!--progress %.2f-->", float64(done)/float64(total))
		r.tell(r.last)
	}
}

func (r *reporter) stage(panel func() *tabview.Panel) {
	if time.Since(r.drawn) < 750*time.Millisecond {
		return
	}
	if html, err := draw(r.ctx, panel(), r.screen); err == nil {
		// JSON escapes < and >, so nothing in it ends the comment.
		r.drawn, r.last.stage = time.Now(), "<!--stage "+ui.AsJSON(string(html))+"-->"
		r.tell(r.last)
	}
}

// relay passes reports on to one reader, each stage only once.
func relay(response *echo.Response) func(news any) {
	stage := ""
	return func(news any) {
		r := news.(report)
		comments := r.progress
		if r.stage != stage {
			stage, comments = r.stage, comments+r.stage
		}
		response.Header().Set(echo.HeaderContentType, echo.MIMETextHTMLCharsetUTF8)
		response.Header().Set("X-Accel-Buffering", "no")
		_, _ = response.Write([]byte(comments)) // if this fails, the client has gone
		response.Flush()
	}
}
