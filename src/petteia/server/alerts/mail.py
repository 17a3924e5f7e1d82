"""E-mail, through the operator's SMTP server."""

from __future__ import annotations

import contextlib
import re
import ssl
from email import policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import unquote, urlsplit

from petteia.engine.errors import quoted
from petteia.server.errors import ServerError
from petteia.server.settings import Smtp
from petteia.table.errors import Refused

TIMEOUT = 8.0  # for each step
PORTS = {"smtp": 587, "smtps": 465}
LOOPBACK = ("localhost", "127.0.0.1", "::1")
ADDRESS = re.compile(r"[a-z0-9_+'-]+(\.[a-z0-9_+'-]+)*@[a-z0-9-]+(\.[a-z0-9-]+)+", re.ASCII)


def checked_address(typed: str) -> str:
    address = typed.strip().lower()
    if len(address) > 254 or not ADDRESS.fullmatch(address):
        raise Refused(422, f"{quoted(typed)} is not an e-mail address such as ann@example.org.")
    return address


def checked_smtp(url: str | None, sender: str | None) -> Smtp | None:
    if not url:
        return None
    try:
        parts = urlsplit(url.strip())
        port, host = parts.port or PORTS[parts.scheme], parts.hostname
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        if parts.scheme not in PORTS or not host or not (user + password).isascii():
            raise ValueError
    except (ValueError, KeyError):  # the address is not repeated, since it holds a password
        raise ServerError(
            "--smtp must read smtp://USER:PASSWORD@HOST:PORT, or smtps:// for port 465, "
            "in ASCII and with any of @ : / # ? in the password percent-encoded."
        ) from None
    if not ADDRESS.fullmatch((sender or "").strip().lower()):
        raise ServerError("--smtp needs --mail-from, with an address such as games@example.org.")
    return Smtp(host, port, parts.scheme == "smtps", user, password, str(sender).strip())


def send(smtp: Smtp, to: str, text: str, link: str, stop: str) -> None:
    """Blocks. Raises Refused, with a `retry_after` if another try may work."""
    import smtplib

    try:
        with contextlib.closing(
            smtplib.SMTP_SSL(smtp.host, smtp.port, timeout=TIMEOUT, context=_verifying())
            if smtp.implicit_tls
            else smtplib.SMTP(smtp.host, smtp.port, timeout=TIMEOUT)
        ) as session:
            if not smtp.implicit_tls and smtp.host not in LOOPBACK:
                session.starttls(context=_verifying())
            if smtp.user:
                session.login(smtp.user, smtp.password)
            session.send_message(_message(smtp.sender, to, text, link, stop))
            with contextlib.suppress(OSError):  # it has been delivered
                session.quit()
    except smtplib.SMTPRecipientsRefused as error:
        code = error.recipients[to][0]
        reason = f"{smtp.host} refused a recipient with code {code}."
        raise Refused(422, reason, 0 if code < 500 else None) from None
    except OSError as error:
        raise Refused(422, f"Mail through {smtp.host} failed: {error}", 0) from None


def _verifying() -> ssl.SSLContext:
    return ssl.create_default_context()


def _message(sender: str, to: str, text: str, link: str, stop: str) -> EmailMessage:
    # Lines may be long, since mail programs do not read a List-Unsubscribe that has been folded.
    message = EmailMessage(policy.SMTP.clone(max_line_length=900, cte_type="7bit"))
    message["From"], message["To"] = f"Petteia <{sender}>", to
    # A name must not be read as an RFC 2047 encoded word, which could hold any character.
    message["Subject"] = text.partition("\n")[0].replace("=?", "= ?")
    message["Date"] = formatdate(usegmt=True)
    message["Message-ID"] = make_msgid(domain=sender.partition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    message["List-Unsubscribe"] = f"<{stop}>"
    message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.set_content(f"{text}\n\n{link}\n\nTo get no more mail from this server:\n{stop}\n")
    return message
