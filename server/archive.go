package server

import "context"

func (s *Server) startArchive(context.Context) error { return nil }
