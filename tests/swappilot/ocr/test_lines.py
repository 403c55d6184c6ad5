import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from swappilot.ocr.lines import read_lines
from swappilot.ocr.networks import ONNXRUNTIME, OPENCV, Networks


@pytest.fixture(scope="module", params=[ONNXRUNTIME, OPENCV])
def networks(request):
    return Networks(request.param)


def printed(words, size_px, degrees=0):
    picture = Image.new("RGB", (250, 130), (240, 230, 200))
    ImageDraw.Draw(picture).text((125, 65), words, (60, 30, 0), ImageFont.load_default(size_px), anchor="mm")
    return np.asarray(picture.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=(240, 230, 200)))


def test_numbers_are_read_whole_and_in_place_from_the_top_down(networks):
    picture = np.full((420, 700, 3), 40, np.uint8)
    places = {str(11_000 + 907 * n): (10 + 50 * n, 35 + 33 * n) for n in range(12)}
    for words, place in places.items():
        cv2.putText(picture, words, place, cv2.FONT_HERSHEY_SIMPLEX, 0.7, (255, 255, 255), 2)
    texts = read_lines(networks, picture, False)
    assert [text.words for text in texts] == list(places)
    assert all(abs(text.left - places[text.words][0]) < 10 for text in texts)
    assert all(abs(text.bottom - places[text.words][1]) < 10 for text in texts)


@pytest.mark.parametrize(("size_px", "degrees"), [(9, 0), (20, 25), (20, -25)])
def test_a_price_is_read_in_small_print_and_on_a_tilted_tag(networks, size_px, degrees):
    texts = read_lines(networks, printed("900 gems", size_px, degrees), False)
    assert [text.words.replace(" ", "") for text in texts] == ["900gems"]


def test_one_line_fills_its_picture(networks):
    (text,) = read_lines(networks, printed("7", 24)[50:80, 110:140], True)
    assert text[:5] == ("7", 0, 0, 30, 30)


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 1), (64, 64)])
@pytest.mark.parametrize("is_one_line", [False, True])
def test_a_blank_of_any_shape_holds_no_text(networks, shape, is_one_line):
    assert read_lines(networks, np.zeros((*shape, 3), np.uint8), is_one_line) == []


def test_the_alphabet_names_every_output_of_the_network(networks):
    assert len(networks.alphabet) == networks.recognise(np.zeros((48, 96, 3), np.uint8)).shape[1]
    assert set("元¥$") <= set(networks.alphabet)


def test_small_print_under_a_label_and_the_captions_of_a_sheet_are_found(networks, shared):
    def words(name):
        return {text.words for text in read_lines(networks, cv2.imread(shared / "cases" / name), False)}

    assert {"Continue", "free"} <= words("free-to-900.png")
    assert len(words("calendar.png") & {str(day) for day in range(1, 31)}) >= 27


def test_a_long_line_is_read_after_a_short_one(networks):
    fresh = Networks(networks.runtime)
    assert [len(fresh.recognise(np.zeros((48, width, 3), np.uint8))) for width in (96, 128)] == [12, 16]
