//go:build js

// Engine is the program that a published site runs in a worker. static/js/published/worker.js calls it.
package main

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"runtime"
	"syscall/js"

	"marginalia/models/heavy"
	"marginalia/server/internal/pure"
	"marginalia/views/site"
)

func main() {
	// With so little kept in memory, Go would collect garbage every few requests.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	routes := pure.Handler(slog.Default())
	published := site.Published{OnlyNotebooks: js.Global().Get("onlyNotebooks").Truthy()}
	ctx := site.With(context.Background(), site.Services{Published: &published})
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		body := make([]byte, args[1].Length())
		js.CopyBytesToGo(body, args[1])
		go answer(ctx, routes, args[0].String(), body, args[2]) // a callback must not block
		return nil
	}))
	select {}
}

// answer posts a body to a path, and calls tell with each part of the reply.
func answer(ctx context.Context, routes http.Handler, path string, body []byte, tell js.Value) {
	r := &reply{header: http.Header{}, status: http.StatusOK, tell: tell}
	if request, err := http.NewRequestWithContext(ctx, http.MethodPost, path, bytes.NewReader(body)); err != nil {
		http.Error(r, err.Error(), http.StatusBadRequest)
	} else {
		routes.ServeHTTP(r, request)
	}
	r.send(true)
}

// reply is a ResponseWriter that hands what it has to the worker at each Flush.
type reply struct {
	bytes.Buffer
	header http.Header
	status int
	tell   js.Value
}

func (r *reply) Header() http.Header { return r.header }

func (r *reply) WriteHeader(status int) { r.status = status }

func (r *reply) Flush() { r.send(false) }

func (r *reply) send(done bool) {
	headers := map[string]any{}
	for name := range r.header {
		headers[name] = r.header.Get(name)
	}
	content := js.Global().Get("Uint8Array").New(r.Len())
	js.CopyBytesToJS(content, r.Bytes())
	r.Reset()
	r.tell.Invoke(map[string]any{
		"status": r.status, "headers": headers, "content": content, "done": done, "heavy": heavy.Missed(),
	})
}
