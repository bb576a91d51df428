// Command meter serves one POST, whose path is its second argument and whose body is
// its input, on a new database in the folder that is its first. It prints the status,
// the reply's length and the bytes allocated, and then the start of the reply.
package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"

	"github.com/rulesd/rulesd/handlers"
	"github.com/rulesd/rulesd/storage"
)

func main() {
	if err := measure(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func measure(ctx context.Context, dir, path string) error {
	body, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	store, err := storage.Open(ctx, filepath.Join(dir, "rulesd.db"))
	if err != nil {
		return err
	}
	defer store.Close()
	handler, err := handlers.New(ctx, store, handlers.Options{})
	if err != nil {
		return err
	}

	request, reply := httptest.NewRequest(http.MethodPost, "http://localhost"+path, bytes.NewReader(body)), httptest.NewRecorder()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	handler.ServeHTTP(reply, request)
	runtime.ReadMemStats(&after)
	_, err = fmt.Printf("%d %d %d\n%.200s", reply.Code, reply.Body.Len(), after.TotalAlloc-before.TotalAlloc, reply.Body)
	return err
}
