package web

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
)

func TestEachPartOfACompressedStreamCanBeReadAtOnce(t *testing.T) {
	request, answer := httptest.NewRequest(http.MethodPost, "/", nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", "gzip")
	stream, sent := &Stream{Context: echo.New().NewContext(request, answer), MediaType: "text/html"}, ""
	reads := func(wantErr error) {
		t.Helper()
		reader, err := gzip.NewReader(bytes.NewReader(answer.Body.Bytes()))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(reader); string(got) != sent || !errors.Is(err, wantErr) {
			t.Errorf("read %d of %d bytes, and then %v", len(got), len(sent), err)
		}
	}
	for _, part := range []string{"a", strings.Repeat("many marks ", 20_000), "z"} {
		stream.Send([]byte(part))
		sent += part
		reads(io.ErrUnexpectedEOF)
	}
	stream.Close()
	if reads(nil); answer.Header().Get("Content-Encoding") != "gzip" || answer.Body.Len() > len(sent)/10 {
		t.Errorf("%d bytes, with %v", answer.Body.Len(), answer.Header())
	}
}
