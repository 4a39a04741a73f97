"""Use the pages of --kerf-cost in headless Chromium, as a reader would."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

EXAMPLE = Path(__file__).parents[3] / "examples" / "decode_step.mlir"
MARKUP = "</script><img src=x onerror=alert(1)><!-- & KERF_REPORT"


def many_buffers(count):
    lines = ["func.func @f(%b0: memref<64xf32>) {"]
    for k in range(1, count + 1):
        lines.append(f"%b{k} = memref.alloc() : memref<64xf32>")
        lines.append(f"memref.copy %b{k // 2}, %b{k} : memref<64xf32> to memref<64xf32>")
    return "\n".join([*lines, "return }"])


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for flag in ["headless", "no-sandbox", "disable-gpu", "window-size=1400,1100"]:
            options.add_argument(f"--{flag}")
        cls.browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.run_script("return performance.getEntriesByType('resource')"), [])

    def open(self, text, flags="", piped=False):
        source, page = self.folder / "input.mlir", self.folder / "page.html"
        source.write_bytes(text.encode())
        command = ["kerf-opt", f"--kerf-cost=html={page} {flags}", "-o", "/dev/null"]
        subprocess.run([*command, "-" if piped else source], input=text.encode(), check=True)
        self.browser.get(page.as_uri())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def run_script(self, script):
        return self.browser.execute_script(script)

    def texts(self, selector):
        query = f"document.querySelectorAll({json.dumps(selector)})"
        return self.run_script(f"return [...{query}].map((each) => each.textContent)")

    def test_sets_the_bufferizers_side_by_side(self):
        self.open(EXAMPLE.read_text(), "bufferizer=both")
        self.assertEqual(self.texts("#figures td:nth-child(4)")[:2], ["512.5 KiB", "512 bytes"])
        self.find("#bufferizer").send_keys(Keys.DOWN)
        self.assertEqual(self.texts("#table td:first-child"), ["256 bytes"] * 2)

    def test_a_copy_shows_its_line_and_its_box(self):
        self.open(EXAMPLE.read_text(), "bufferizer=kerf")
        self.find("#table tbody tr").send_keys(Keys.DOWN)
        self.assertIn("tensor.insert_slice %value into", self.texts(".line.chosen")[0])
        self.assertIn("[1, ?, 0:64] of 2 × 1024 × 64", self.texts("figcaption")[1])

    def test_sorts(self):
        self.open(EXAMPLE.read_text())
        header = self.find("#table th:nth-child(3) button")
        for is_descending in [False, True]:
            header.send_keys(Keys.ENTER)
            lines = [int(text) for text in self.texts("#table td:nth-child(3)")]
            self.assertEqual(lines, sorted(lines, reverse=is_descending))
            self.assertNotEqual(lines[0], lines[-1])

    def test_buffers_by_keyboard_and_by_mouse(self):
        self.open(many_buffers(8))
        self.find("#chart").send_keys(Keys.HOME, Keys.RIGHT, Keys.RIGHT)
        self.assertIn("%b3 = memref.alloc", self.texts(".line.chosen")[0])
        self.find("#chart").send_keys("p")
        self.assertIn("with the peak", self.find("#details").text)
        self.find("#table tbody tr").click()
        self.assertIn("Copy of", self.find("#title").text)
        self.find("#chart").click()
        self.assertIn("Buffer of 256 bytes", self.find("#title").text)

    def test_follows_the_colour_scheme(self):
        self.open(many_buffers(8))
        looks = set()
        for scheme in ["light", "dark"]:
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            looks.add(self.find("body").value_of_css_property("background-color"))
        self.assertEqual(len(looks), 2)

    def test_text_stays_text(self):
        text = f'\ufeff// {MARKUP}\r\nfunc.func @"{MARKUP}"() {{ return }}\r\n'
        self.open(text)
        self.assertEqual(self.texts("#function option"), [f"@{MARKUP}"])
        self.assertEqual(self.texts(".line")[0], f"// {MARKUP}")
        self.assertEqual(self.texts("img"), [])

    def test_shows_printed_ir_if_there_is_no_file(self):
        self.open(EXAMPLE.read_text(), "bufferizer=kerf", piped=True)
        self.assertIn("tensor.insert_slice", self.texts(".line.chosen")[0])

    def test_keeps_the_document_small(self):
        self.open(many_buffers(5000))
        self.find("#chart").send_keys(Keys.END)
        self.assertIn("%b5000 = memref.alloc", self.texts(".line.chosen")[0])
        self.assertLess(len(self.texts("body *")), 2000)


if __name__ == "__main__":
    sys.exit(unittest.main())
