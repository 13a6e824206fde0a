// Share's buttons. Python writes each one's parameters, and the player knows the step.
export function shareFrom(player, fileOf) {
  const linkOf = (button) => {
    const params = new URLSearchParams(button.dataset.shares);
    const step = new URLSearchParams(player.query).get("step");
    if (step) params.set("step", step);
    else params.delete("step");
    return new URL(fileOf([player.reply.lesson, `${params}`].filter(Boolean).join("?")), location.href).href;
  };
  player.box.addEventListener("click", async ({ target }) => {
    const menu = player.box.querySelector(".sw-menu[data-menu=Share]");
    const button = target.closest("[data-shares]");
    if (!button && !target.matches("button[data-menu=Share]")) return;
    const [box, news] = [menu.querySelector("input"), menu.querySelector("output")];
    box.value = linkOf(button ?? menu.querySelector("[data-shares]"));
    news.value = "";
    if (!button) return;
    box.select();
    // A page on plain http has no clipboard, and one in a frame may be denied it.
    const isCopied = await navigator.clipboard?.writeText(box.value).then(
      () => true,
      () => false,
    );
    news.value = isCopied ? "Copied." : "Selected: now copy it.";
  });
}
