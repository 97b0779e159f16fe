package cli

type stepCommand struct{}
