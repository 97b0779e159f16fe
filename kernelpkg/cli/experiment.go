package cli

type experimentCommand struct{}
