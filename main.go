// Marginalia is a notebook in the browser for exploring regression and SVM margins.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"marginalia/server"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := server.Run(ctx, server.Config{Addr: os.Getenv("ADDR"), DataDir: os.Getenv("DIR")}, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}
