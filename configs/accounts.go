package configs

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/nod/nod/locales"
)

const accountsKey = "accounts"

// Account is the mail and calendar of a person or, shared, of a channel.
type Account struct {
	Name string `yaml:"-"`
	// Person and Channel hold "platform:id". Exactly one of them has any.
	Person   []string `yaml:"person" as:"ids"`
	Channel  []string `yaml:"channel" as:"ids"`
	Mail     Mail     `yaml:"mail"`
	Calendar Calendar `yaml:"calendar"`
}

// Key is the account's place in the settings.
func (a Account) Key() string { return accountsKey + "." + a.Name }

func (a *Account) fields() []field { return fieldsUnder(a.Key()+".", reflect.ValueOf(a).Elem()) }

var (
	accountName = regexp.MustCompile(`^[a-z0-9_]+$`)
	personID    = regexp.MustCompile(`^(telegram:\d+|slack:[UW][A-Z0-9]+)$`)
	channelID   = regexp.MustCompile(`^(telegram:-\d+|slack:[CG][A-Z0-9]+)$`)
	idColon     = regexp.MustCompile(`\s*[:：]\s*`)
)

// readIDs gives a list of "platform:id" its usual spelling.
func readIDs(text string) []string {
	ids := listItem.FindAllString(idColon.ReplaceAllString(text, ":"), -1)
	for i, written := range ids {
		if platform, id, found := strings.Cut(written, ":"); found {
			ids[i] = strings.ToLower(platform) + ":" + id
		}
	}
	return ids
}

// accountList reads the one section whose keys are names that the owner chose.
func (y *yamlFile) accountList(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode && node.Tag != "!!null" {
		return locales.Fail(nil, "settings.account.shape", "Where", place(y.path, node.Line))
	}
	for pair := range slices.Chunk(node.Content, 2) {
		account := Account{Name: plainKey(pair[0].Value)}
		if !accountName.MatchString(account.Name) || pair[1].Kind != yaml.MappingNode {
			return locales.Fail(nil, "settings.account.shape", "Where", place(y.path, pair[0].Line))
		}
		if !slices.Contains(y.sections, account.Key()) {
			y.accounts = append(y.accounts, account)
			y.expect(account.fields())
		}
		if err := y.section(account.Key()+".", pair[1]); err != nil {
			return err
		}
	}
	return nil
}

func (s Settings) checkAccounts() error {
	taken := map[string]string{}
	for _, a := range s.Accounts {
		if (len(a.Person) == 0) == (len(a.Channel) == 0) {
			return locales.Fail(nil, "settings.account.whose", "Key", a.Key())
		}
		ids, shape, key := a.Person, personID, a.Key()+".person"
		if len(ids) == 0 {
			ids, shape, key = a.Channel, channelID, a.Key()+".channel"
		}
		for _, id := range ids {
			if !shape.MatchString(id) {
				return locales.Fail(nil, "settings.account.bad_id", "Key", key, "Value", id)
			}
			if earlier, found := taken[id]; found && earlier != key {
				return locales.Fail(nil, "settings.account.twice", "Key", key, "Value", id, "Earlier", earlier)
			}
			taken[id] = key
		}
	}
	return nil
}

// ownerAccounts warns of accounts made out to the owner, who is not known by a platform's id.
func (s Settings) ownerAccounts() (warnings []error) {
	for _, a := range s.Accounts {
		for _, person := range a.Person {
			platform, id, _ := strings.Cut(person, ":")
			if slices.Index(map[string][]string{"telegram": s.Telegram.Allow, "slack": s.Slack.Allow}[platform], id) == 0 {
				warnings = append(warnings, locales.Fail(nil, "settings.account.owner", "Key", a.Key(), "Value", person))
			}
		}
	}
	return warnings
}
