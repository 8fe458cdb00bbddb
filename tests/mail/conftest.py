from tests.servers import account, authority, dovecot, running_smtpd, smtpd  # noqa: F401
