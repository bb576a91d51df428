package handlers

import (
	"bytes"
	"context"
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"

	"github.com/rulesd/rulesd/internal/operations"
)

// serve is the handler of every route under /v1.
func (s *server) serve(op operations.Any) http.HandlerFunc {
	run := op.Run
	if op.Info().Lane == operations.LaneLab {
		run = s.lab.queued(op)
	}
	return handle(func(w http.ResponseWriter, r *http.Request) error {
		who, err := s.access.check(w, r, op.Info().Role)
		if err != nil {
			return err
		}
		services, turn := s.services, &turn{admission: s.admission}
		if who.player != nil {
			services, turn.party = s.playersServices, who.player.Name
		} else if op.Info().Method == http.MethodGet {
			turn.party = r.URL.Path
		}
		defer turn.end()
		request, err := s.admit(w, r, op, who, turn)
		if err != nil {
			return err
		}
		if streamer := streamerOf(services, op, request, who); streamer != nil {
			return turn.run(r.Context(), op, func(ctx context.Context) error { return streamer(ctx, &stream{w: w, turn: turn}) })
		}
		var reply any
		err = turn.run(r.Context(), op, func(ctx context.Context) (err error) {
			reply, err = run(ctx, services, request)
			return err
		})
		if err == nil && who.player != nil {
			err = op.Disclose(who.player, reply)
		}
		if err != nil {
			return err
		}
		defer op.Release(request)
		who.hideOwners(reply)
		s.metrics.countPlay(request, reply)
		s.countSteps(reply)
		return sendReply(w, r, reply, turn)
	})
}

// admit reads a request, and returns when it may be worked on.
func (s *server) admit(w http.ResponseWriter, r *http.Request, op operations.Any, who caller, turn *turn) (any, error) {
	body := bodies.Get().(*bytes.Buffer)
	defer recycle(body)
	request, err := op.BindURL(func(parameter string) string { return pathValue(r, parameter) }, r.URL.RawQuery)
	if err != nil {
		return nil, err
	}
	if op.Info().Method != http.MethodGet {
		if err := s.receive(w, r, body); err != nil {
			return nil, err
		}
		if err := expand(r, body, turn); err != nil {
			return nil, err
		}
	}
	turn.bodyBytes = weigh(body.Bytes())
	if err := turn.queue(r.Context(), turn.laneOfBody(turn.bodyBytes)); err != nil {
		return nil, err
	}
	// Any content type is taken, since engines and curl label JSON as all sorts of things.
	if err := op.BindBody(request, body.Bytes(), r.Header["Idempotency-Key"]); err != nil {
		return nil, err
	}
	if who.player != nil {
		if err := op.Confine(who.player, request); err != nil {
			return nil, err
		}
	}
	switch op.LaneOf(request) {
	case operations.LaneCostly:
		err = turn.queue(r.Context(), turn.costly)
	case operations.LaneReads:
		err = turn.queue(r.Context(), turn.reads)
	case operations.LaneLab:
		turn.end() // The lab has a queue of its own, and a large body must not keep its lane for all that time.
	}
	if err != nil {
		return nil, err
	}
	return request, turn.start()
}

// pathValue unescapes what the router did not: a path that holds an escaped slash, for one.
func pathValue(r *http.Request, parameter string) string {
	value := chi.URLParam(r, parameter)
	if r.URL.RawPath != "" {
		value, _ = url.PathUnescape(value) // Package net/http has already refused any bad escape.
	}
	return value
}
