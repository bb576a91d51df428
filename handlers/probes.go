package handlers

import "net/http"

var statusOK = []byte(`{"status":"ok"}` + "\n")

// healthy leaves the database out: a restart would not bring it back, and strikes go on without it.
func (s *server) healthy(w http.ResponseWriter, _ *http.Request) error {
	send(w, http.StatusOK, typeJSON, statusOK)
	return nil
}

func (s *server) ready(w http.ResponseWriter, r *http.Request) error {
	if err := s.admission.checkRoom(); err != nil {
		return err
	}
	if err := s.store.Ping(r.Context()); err != nil {
		return err
	}
	return s.healthy(w, r)
}
