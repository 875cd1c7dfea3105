package web

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"marginalia/models/budget"
	"marginalia/views"
)

func TestRenderingStopsWithItsJob(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	c := echo.New().NewContext(httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder())
	if err := SendHTML(&Job{Context: c, Ctx: stopped, lanes: NewLanes()}, http.StatusOK, views.Failure("Any page", 0)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheServerIsBusyWhileItsCoresAre(t *testing.T) {
	var l load
	now := time.Unix(1e9, 0)
	// second works each core for a share of the next second, and reports what the last answer said.
	second := func(share float64) (busy bool) {
		now = now.Add(loadSpan + time.Millisecond)
		for range budget.Cores {
			busy = l.add(time.Duration(share*float64(time.Second)), now)
		}
		return busy
	}
	for i, c := range []struct {
		share float64
		busy  bool
	}{{0.5, false}, {0.5, false}, {0.9, true}, {0.1, true}, {0.1, false}} {
		if got := second(c.share); got != c.busy {
			t.Errorf("second %d: busy is %v", i, got)
		}
	}
}
