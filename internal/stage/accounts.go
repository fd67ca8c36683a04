package stage

import "github.com/nod/nod/configs"

// Team is the channel that Share gives accounts to.
const Team = "team"

// Share gives the channel Team a shared mailbox and calendar. Either may be empty. The bot must be stopped.
func (s *Stage) Share(mail configs.Mail, calendar configs.Calendar) {
	s.Options.Settings.Accounts = append(s.Options.Settings.Accounts,
		configs.Account{Name: Team, Channel: []string{Platform + ":" + Team}, Mail: mail, Calendar: calendar})
}
