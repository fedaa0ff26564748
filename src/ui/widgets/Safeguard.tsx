import { Component, type ReactNode } from 'react';
import { messageOf } from '../../base/errors.ts';
import { Message } from './controls.tsx';

/** Keeps a part that fails to load or draw from taking the rest of the page, and the user's work, with it. */
export class Safeguard extends Component<{ children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  override render() {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <Message>
        This part could not be shown: {this.state.failure} <button onClick={() => location.reload()}>Reload</button>
      </Message>
    );
  }
}
