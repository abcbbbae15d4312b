package main

import "hybridseg/access"

// Passwords have no flags, because any user of a machine can read a command line.
const (
	kafkaPasswordVariable    = "HYBRIDSEG_KAFKA_PASSWORD"
	redisPasswordVariable    = "HYBRIDSEG_REDIS_PASSWORD"
	sentinelPasswordVariable = "HYBRIDSEG_REDIS_SENTINEL_PASSWORD"
)

// kafkaFlags say how to reach Kafka, alike in every command that does.
type kafkaFlags struct {
	Brokers           []string `group:"Kafka" default:"localhost:9092" env:"HYBRIDSEG_BROKERS" help:"Brokers, as host:port,host:port."`
	KafkaTLS          bool     `group:"Kafka" name:"kafka-tls" env:"HYBRIDSEG_KAFKA_TLS" help:"Connect with TLS. Any of the next three implies it."`
	KafkaCA           string   `group:"Kafka" name:"kafka-ca" placeholder:"FILE" env:"HYBRIDSEG_KAFKA_CA" help:"PEM authorities to trust in place of the system's."`
	KafkaCert         string   `group:"Kafka" placeholder:"FILE" env:"HYBRIDSEG_KAFKA_CERT" help:"PEM client certificate."`
	KafkaKey          string   `group:"Kafka" placeholder:"FILE" env:"HYBRIDSEG_KAFKA_KEY" help:"PEM key of the client certificate."`
	KafkaSASL         string   `group:"Kafka" name:"kafka-sasl" placeholder:"MECHANISM" env:"HYBRIDSEG_KAFKA_SASL" help:"One of plain, scram-sha-256, scram-sha-512."`
	KafkaUsername     string   `group:"Kafka" placeholder:"NAME" env:"HYBRIDSEG_KAFKA_USERNAME" help:"SASL user."`
	KafkaPasswordFile string   `group:"Kafka" placeholder:"FILE" env:"HYBRIDSEG_KAFKA_PASSWORD_FILE" help:"File with the SASL password; or set HYBRIDSEG_KAFKA_PASSWORD."`
}

func (f kafkaFlags) openKafka() (*access.Kafka, error) {
	password, err := access.ReadSecret(kafkaPasswordVariable, f.KafkaPasswordFile)
	if err != nil {
		return nil, usageError{err}
	}
	kafka, err := access.OpenKafka(access.KafkaConfig{
		Brokers:  f.Brokers,
		UseTLS:   f.KafkaTLS,
		TLS:      access.TLS{CA: f.KafkaCA, Cert: f.KafkaCert, Key: f.KafkaKey},
		SASL:     f.KafkaSASL,
		Username: f.KafkaUsername,
		Password: password,
	})
	if err != nil {
		return nil, usageError{err}
	}
	return kafka, nil
}

// redisFlags say how to reach Redis, alike in every command that does.
type redisFlags struct {
	Redis                     string `group:"Redis" default:"redis://localhost:6379" env:"HYBRIDSEG_REDIS" help:"URL of Redis; rediss:// for TLS. Add sentinels or cluster nodes as ?addr=host:port."`
	RedisUsername             string `group:"Redis" placeholder:"NAME" env:"HYBRIDSEG_REDIS_USERNAME" help:"ACL user."`
	RedisPasswordFile         string `group:"Redis" placeholder:"FILE" env:"HYBRIDSEG_REDIS_PASSWORD_FILE" help:"File with the password; or set HYBRIDSEG_REDIS_PASSWORD."`
	RedisCA                   string `group:"Redis" name:"redis-ca" placeholder:"FILE" env:"HYBRIDSEG_REDIS_CA" help:"PEM authorities to trust in place of the system's."`
	RedisCert                 string `group:"Redis" placeholder:"FILE" env:"HYBRIDSEG_REDIS_CERT" help:"PEM client certificate."`
	RedisKey                  string `group:"Redis" placeholder:"FILE" env:"HYBRIDSEG_REDIS_KEY" help:"PEM key of the client certificate."`
	RedisCluster              bool   `group:"Redis" env:"HYBRIDSEG_REDIS_CLUSTER" help:"The URL points to a Redis Cluster."`
	RedisMaster               string `group:"Redis" placeholder:"NAME" env:"HYBRIDSEG_REDIS_MASTER" help:"The URL points to sentinels, which know the master by this name."`
	RedisSentinelUsername     string `group:"Redis" placeholder:"NAME" env:"HYBRIDSEG_REDIS_SENTINEL_USERNAME" help:"ACL user of the sentinels."`
	RedisSentinelPasswordFile string `group:"Redis" placeholder:"FILE" env:"HYBRIDSEG_REDIS_SENTINEL_PASSWORD_FILE" help:"File with the sentinels' password; or set HYBRIDSEG_REDIS_SENTINEL_PASSWORD."`
}

func (f redisFlags) openRedis() (*access.Redis, error) {
	password, err := access.ReadSecret(redisPasswordVariable, f.RedisPasswordFile)
	if err != nil {
		return nil, usageError{err}
	}
	sentinelPassword, err := access.ReadSecret(sentinelPasswordVariable, f.RedisSentinelPasswordFile)
	if err != nil {
		return nil, usageError{err}
	}
	redis, err := access.OpenRedis(access.RedisConfig{
		URL:              f.Redis,
		Username:         f.RedisUsername,
		Password:         password,
		TLS:              access.TLS{CA: f.RedisCA, Cert: f.RedisCert, Key: f.RedisKey},
		Cluster:          f.RedisCluster,
		Master:           f.RedisMaster,
		SentinelUsername: f.RedisSentinelUsername,
		SentinelPassword: sentinelPassword,
	})
	if err != nil {
		return nil, usageError{err}
	}
	return redis, nil
}
