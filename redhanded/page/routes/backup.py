"""Downloading a backup, and restoring one."""

from tempfile import TemporaryFile

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from redhanded.club.backup import backup_chunks, backup_name
from redhanded.club.errors import BackupError
from redhanded.club.restore import restore_backup
from redhanded.locales import translate
from redhanded.page.routes.common import TheController
from redhanded.page.views import Json
from rules.errors import why

router = APIRouter()


@router.get("/backup.zip")
def download(controller: TheController, clips: bool = True) -> StreamingResponse:
    headers = {"Content-Disposition": f'attachment; filename="{backup_name()}"'}
    return StreamingResponse(
        backup_chunks(controller.games, clips=clips), media_type="application/zip", headers=headers
    )


@router.post("/restore")
async def restore(request: Request, controller: TheController, name: str = "backup.zip") -> Json:
    """`name` is only for a refusal to call the file by."""
    try:
        # Beside the games, since the system's folder for temporary files may be held in memory.
        beside = next(folder for folder in (controller.games, *controller.games.absolute().parents) if folder.is_dir())
        with TemporaryFile(dir=beside) as file:
            async for chunk in request.stream():
                await run_in_threadpool(file.write, chunk)
            done = await run_in_threadpool(restore_backup, file, name[:100], controller.games)
    except OSError as error:
        raise BackupError("The backup cannot be taken in: {cause}.", cause=why(error)) from None
    controller.game_changed()
    return {"sentences": [translate(sentence, controller.language) for sentence in done.sentences()]}
