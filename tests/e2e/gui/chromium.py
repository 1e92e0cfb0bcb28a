"""A headless Chromium that can reach nothing but 127.0.0.1."""

import shutil
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FLAGS = (
    "--headless=new",
    "--no-sandbox",  # The sandbox refuses to run as root, which CI is.
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1280,900",
)


class Chromium:
    """Elements are named by CSS selectors. Clicks and keys are real input events."""

    def __init__(self) -> None:
        program = shutil.which("chromedriver")
        if program is None:
            raise FileNotFoundError("the browser tests need chromium and chromium-driver")
        selenium: Any = webdriver  # It is only partly annotated.
        options = selenium.ChromeOptions()
        for flag in FLAGS:
            options.add_argument(flag)
        options.ignore_local_proxy_environment_variables()
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = selenium.Chrome(service=Service(program), options=options)
        self.actions = selenium.ActionChains

    def close(self) -> None:
        self.driver.quit()

    def open(self, url: str) -> None:
        self.driver.get(url)

    def reload(self) -> None:
        self.driver.refresh()

    def set_viewport(self, width: int, height: int) -> None:
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def reset_viewport(self) -> None:
        self.driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})

    def choose_files(self, selector: str, *files: Path) -> None:
        self.driver.find_element("css selector", selector).send_keys("\n".join(map(str, files)))

    def drop(self, selector: str, file: Path) -> None:
        [box] = self.each(selector, "e.getBoundingClientRect()")
        for step in ("dragEnter", "dragOver", "drop"):
            self.driver.execute_cdp_cmd("Input.dispatchDragEvent", {
                "type": step, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2,
                "data": {"items": [], "files": [str(file)], "dragOperationsMask": 1}})

    def paste(self, text: str) -> None:
        self.driver.execute_script("""
            const clipboardData = new DataTransfer();
            clipboardData.setData('text/plain', arguments[0]);
            document.activeElement.dispatchEvent(
                new ClipboardEvent('paste', {clipboardData, bubbles: true}));""", text)

    def download_to(self, folder: Path) -> None:
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                    {"behavior": "allow", "downloadPath": str(folder)})

    def evaluate(self, expression: str, *arguments: object) -> Any:
        return self.driver.execute_script(f"return {expression}", *arguments)

    def each(self, selector: str, expression: str) -> list[Any]:
        """The value of `expression` for each element `e`."""
        return list(self.evaluate(
            f"[...document.querySelectorAll(arguments[0])].map(e => {expression})", selector))

    def text(self, selector: str) -> str:
        return "\n".join(self.each(selector, "e.textContent"))

    def click(self, selector: str) -> None:
        self.driver.find_element("css selector", selector).click()

    def press(self, *keys: str) -> None:
        """A modifier stays down until the last key."""
        self.driver.switch_to.active_element.send_keys(*keys)

    def drag(self, *points: tuple[float, float]) -> None:
        """Through points of the window. With a single point it is a click."""
        actions = self.actions(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*points[0]).pointer_down()
        for point in points[1:]:
            pointer.move_to_location(*point)
        pointer.pointer_up()
        actions.perform()

    def errors(self) -> list[str]:
        """What the page has logged since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]
