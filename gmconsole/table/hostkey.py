"""The host key. A user's tables share one, so that players' clients trust each of them."""

import asyncssh
from filelock import FileLock

from gmconsole.errors import SaveError
from gmconsole.storage import library
from gmconsole.storage.disk import reason, replace_file


def load() -> asyncssh.SSHKey:
    path = library.home() / "host_key"
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                replace_file(
                    path, asyncssh.generate_private_key("ssh-ed25519").export_private_key()
                )
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise SaveError(f"The host key {path} cannot be used: {reason(error)}.") from None
    except asyncssh.KeyImportError:
        raise SaveError(
            f"The host key {path} is damaged. Delete it to have a new one made."
        ) from None
