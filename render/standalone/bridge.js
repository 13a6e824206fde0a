// An anywidget with nothing to show: it carries messages between a kernel and the frames that hold its lesson.
export default {
  initialize({ model }) {
    const kernel = model.get("kernel");
    const frames = () => [...document.querySelectorAll(`iframe[name="${kernel}"]`)];
    const tell = (frame, message) => frame?.contentWindow?.postMessage({ ...message, kernel }, "*");
    const carry = ({ source, data }) => {
      const frame = frames().findIndex(({ contentWindow }) => contentWindow === source);
      if (frame >= 0 && data?.kernel === kernel) model.send({ ...data.ask, frame });
    };
    addEventListener("message", carry);
    model.on("msg:custom", (message) => tell(frames()[message.frame], message));
    // A restart of the kernel ends the conversation, and the frames go back to what they saved.
    const end = () => {
      removeEventListener("message", carry);
      for (const frame of frames()) tell(frame, { isGone: true });
    };
    model.on("comm_live_update", end);
    for (const frame of frames()) tell(frame, { isReady: true });
    return end;
  },
  render() {},
};
