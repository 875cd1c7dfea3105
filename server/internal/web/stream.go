package web

import (
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/labstack/echo/v4"
)

// A Stream is an answer that may be sent in parts, as its work goes on. It begins with the first part.
type Stream struct {
	Context    echo.Context
	MediaType  string
	compressor *gzip.Writer
}

// Begun reports whether a part has been sent, after which no refusal can be.
func (s *Stream) Begun() bool { return s.Context.Response().Committed }

// Send sends a part at once. If that fails, the client has gone.
func (s *Stream) Send(part []byte) {
	response := s.Context.Response()
	if !s.Begun() {
		response.Header().Set(echo.HeaderContentType, s.MediaType)
		response.Header().Set("X-Accel-Buffering", "no")
		if takesGzip(s.Context) {
			response.Header().Set(echo.HeaderContentEncoding, "gzip")
			// This level holds no memory between parts, however many readers wait.
			s.compressor, _ = gzip.NewWriterLevel(response, gzip.StatelessCompression)
		}
	}
	var out io.Writer = response
	if s.compressor != nil {
		out = s.compressor
	}
	_, _ = out.Write(part)
	response.Flush()
}

// Close ends a stream, if it has begun.
func (s *Stream) Close() {
	if s.compressor != nil {
		_ = s.compressor.Close()
	}
}
