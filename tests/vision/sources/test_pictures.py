"""Every form of a photo reads as the plain form does."""

import io
import struct
import zlib

import cv2
import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, ImageCms, ImageOps
from PIL.PngImagePlugin import PngImageFile

from tests.support.media import colour_error, four_colours
from vision.sources import pictures
from vision.sources.pictures import PictureError, encode_jpeg, load_photo, load_picture, save_picture

# Taller than one of the loader's strips.
PLAIN = four_colours(200, 300)
PHOTO = PIL.Image.fromarray(PLAIN[..., ::-1])


def saved(picture, form, **options):
    file = io.BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()


def turned(orientation):
    exif = PIL.Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif.tobytes()


def with_a_clear_corner(picture):
    picture = picture.convert("RGBA")
    picture.paste((9, 9, 9, 0), (0, 0, 16, 16))
    return picture


FORMS = {
    "JPEG": lambda: saved(PHOTO, "JPEG"),
    "progressive JPEG": lambda: saved(PHOTO, "JPEG", progressive=True),
    "CMYK JPEG": lambda: saved(PHOTO.convert("CMYK"), "JPEG"),
    "JPEG with a second picture inside": lambda: saved(PHOTO, "MPO", save_all=True, append_images=[PHOTO.rotate(180)]),
    "JPEG with a video after it": lambda: saved(PHOTO, "JPEG") + b"\0\0\0\x18ftypmp42" * 99,
    "JPEG with a broken profile": lambda: saved(PHOTO, "JPEG", icc_profile=b"nonsense"),
    "JPEG with broken EXIF": lambda: saved(PHOTO, "JPEG", exif=b"Exif\0\0nonsense"),
    "HEIC": lambda: saved(PHOTO, "HEIF"),
    "PNG with alpha": lambda: saved(PHOTO.convert("RGBA"), "PNG"),
    "PNG with a palette": lambda: saved(PHOTO.quantize(4), "PNG"),
    "16-bit PNG": lambda: cv2.imencode(".png", PLAIN.astype(np.uint16) * 257)[1].tobytes(),
    "WebP": lambda: saved(PHOTO, "WEBP"),
    "WebP with alpha": lambda: saved(with_a_clear_corner(PHOTO), "WEBP"),
    "TIFF": lambda: saved(PHOTO, "TIFF"),
    "BMP": lambda: saved(PHOTO, "BMP"),
}


@pytest.mark.parametrize("form", FORMS)
def test_it_reads_as_the_plain_form_whatever_its_name(tmp_path, form):
    path = tmp_path / "masă de joc.GIF"
    path.write_bytes(FORMS[form]())
    image = load_picture(path)
    assert (image.shape, image.dtype, image.flags.c_contiguous) == (PLAIN.shape, np.uint8, True)
    assert colour_error(image) <= 4


@pytest.mark.parametrize("form", ["JPEG", "HEIF", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_the_rotation_tag_is_applied_once(form, orientation):
    undone = PHOTO.copy()
    undone.info["exif"] = turned({6: 8, 8: 6}.get(orientation, orientation))
    as_the_sensor_saw_it = PIL.Image.fromarray(np.asarray(ImageOps.exif_transpose(undone)))

    image = load_picture(saved(as_the_sensor_saw_it, form, exif=turned(orientation)))
    assert image.shape == PLAIN.shape
    assert colour_error(image) <= 4


@pytest.mark.parametrize("form", ["JPEG", "HEIF", "PNG", "WEBP", "TIFF"])
def test_a_large_photo_is_halved_but_keeps_its_own_size_and_places(form):
    photo = load_photo(saved(PHOTO.rotate(90, expand=True), form, exif=turned(6)), most_megapixels=0.01)
    assert (photo.image.shape, photo.size_px) == ((75, 50, 3), (200, 300))
    assert colour_error(photo.image) <= 4
    assert photo.at_full_size(np.array([[-0.5, -0.5], [49.5, 74.5]])).tolist() == [[-0.5, -0.5], [199.5, 299.5]]


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize("kind", [np.uint8, np.uint16])
def test_a_large_png_is_never_held_whole_and_yet_has_the_same_pixels(monkeypatch, channels, kind):
    coarse = np.random.default_rng(0).integers(0, np.iinfo(kind).max, (30, 20, channels), kind)
    every_filter = [cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_ALL_FILTERS]
    png = cv2.imencode(".png", cv2.resize(coarse, (200, 300)), every_filter)[1].tobytes()
    whole = PIL.Image.fromarray(load_picture(png)).reduce(2)
    load = PngImageFile.load
    monkeypatch.setattr(PngImageFile, "load", lambda png: load(png) if png.size == (1, 1) else pytest.fail("whole"))
    assert np.array_equal(load_photo(png, most_megapixels=0.02).image, whole)


def test_a_large_png_may_have_its_rotation_at_the_end_and_may_be_cut_short():
    png, tag = saved(PHOTO.rotate(90, expand=True), "PNG"), b"eXIf" + turned(6)[6:]
    tagged = png[:-12] + struct.pack(">I", len(tag) - 4) + tag + struct.pack(">I", zlib.crc32(tag)) + png[-12:]
    assert colour_error(load_photo(tagged, most_megapixels=0.02).image) <= 4
    with pytest.raises(PictureError, match="cut short"):
        load_photo(png[: len(png) // 2], most_megapixels=0.02)


def test_an_embedded_colour_profile_is_obeyed():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_and_blue_swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    renamed = red_and_blue_swapped.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    assert colour_error(load_picture(saved(PIL.Image.fromarray(PLAIN), "PNG", icc_profile=renamed))) <= 2


def test_sixteen_bit_grey_is_scaled_and_transparency_is_white():
    assert load_picture(saved(PIL.Image.new("I;16", (4, 4), 100 * 257), "PNG"))[0, 0].tolist() == [100] * 3
    assert load_picture(saved(PIL.Image.new("RGBA", (4, 4), (9, 9, 9, 0)), "PNG"))[0, 0].tolist() == [255] * 3
    assert load_picture(FORMS["WebP with alpha"]())[0, 0].tolist() == [255] * 3


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "is empty"),
        (b"thief-red-1", "is not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "is not a picture"),
        (encode_jpeg(PLAIN)[:-200], "damaged or cut short"),
    ],
    ids=["empty", "text", "PostScript", "cut short"],
)
def test_a_bad_file_is_named(tmp_path, content, complaint):
    (tmp_path / "table.jpg").write_bytes(content)
    with pytest.raises(PictureError, match=rf"table\.jpg.*{complaint}"):
        load_picture(tmp_path / "table.jpg")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(PictureError, match=r"There is no file .*tabel\.jpg"):
        load_picture(tmp_path / "tabel.jpg")
    with pytest.raises(PictureError, match="is a folder"):
        load_picture(tmp_path)


def test_too_many_pixels_are_refused_from_the_header_alone():
    png = bytearray(saved(PHOTO, "PNG"))
    png[16:24] = struct.pack(">II", 60_000, 50_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(PictureError, match="60000 × 50000 pixels, over the limit of 120 megapixels"):
        load_picture(bytes(png))


def test_too_large_a_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(pictures.MAX_FILE_MB * 10**6 + 1)
    with pytest.raises(PictureError, match="larger than 300 MB"):
        load_picture(tmp_path / "huge.png")


SMALL = [saved(PHOTO.resize((20, 30)), form) for form in ("JPEG", "PNG", "WEBP", "GIF")]


@given(st.sampled_from(SMALL), st.integers(0, 999), st.binary(min_size=1, max_size=1))
def test_a_damaged_picture_gives_a_picture_or_a_sentence(content, place, damage):
    place %= len(content)
    try:
        assert load_picture(content[:place] + damage + content[place + 1 :]).shape[2] == 3
    except PictureError as error:
        assert str(error).startswith("That file is ")


def test_saving_makes_the_folder_and_takes_accents(tmp_path):
    path = tmp_path / "hoți" / "Masă.PNG"
    save_picture(path, PLAIN)
    assert np.array_equal(load_picture(path), PLAIN)
    with pytest.raises(PictureError, match="is a file, not a folder"):
        save_picture(path / "under a file.png", PLAIN)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "TIFF"])
def test_alpha_is_kept_when_asked_for_and_only_when_it_is_used(kind):
    def saved(pixels):
        file = io.BytesIO()
        PIL.Image.fromarray(pixels).save(file, kind, lossless=True)
        return file.getvalue()

    rgba = np.full((200, 40, 4), (200, 30, 10, 255), np.uint8)
    assert load_picture(saved(rgba), keep_alpha=True).shape == (200, 40, 3)
    rgba[150:, :, 3] = 100
    assert np.array_equal(load_picture(saved(rgba), keep_alpha=True), rgba[..., [2, 1, 0, 3]])
    assert load_picture(saved(rgba)).shape == (200, 40, 3)
