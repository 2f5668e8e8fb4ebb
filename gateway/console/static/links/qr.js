/** @import {Api} from "../api.js" */
import { actionButton, save } from "../ui/actions.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * An img can't send an API key, so the picture is fetched and handed to it.
 * @param {Api} api
 * @param {pith.Link} link
 */
export function qrImage(api, link) {
  const frame = h("div", "qr");
  api
    .qrCode(link.key, { format: "svg" })
    .then((picture) => picture.text())
    .then((svg) =>
      frame.append(
        h("img", { alt: `QR code of ${link.short_url}`, src: `data:image/svg+xml,${encodeURIComponent(svg)}` }),
      ),
    )
    .catch(() => frame.append("The QR code did not load."));
  return frame;
}

/**
 * @param {Api} api
 * @param {pith.Link} link
 */
export function qrDownloads(api, { key }) {
  return ["png", "svg"].map((format) =>
    actionButton([icon("download"), `QR as ${format.toUpperCase()}`], async () =>
      save(`${key}.${format}`, await api.qrCode(key, { format, size: 1024 })),
    ),
  );
}
