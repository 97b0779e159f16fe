package cli

type hexCommand struct{}
