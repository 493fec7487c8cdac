import { Component, type ReactNode } from 'react';

export interface FailureBoundaryProps {
  fallback: ReactNode;
  /** After a failure, the children are tried again when this changes. */
  attempt?: number;
  children: ReactNode;
}

/** Without it, a lazy chunk that cannot be fetched would leave a blank in the page. */
export class FailureBoundary extends Component<FailureBoundaryProps, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override componentDidUpdate({ attempt }: FailureBoundaryProps): void {
    if (this.state.hasFailed && attempt !== this.props.attempt) this.setState({ hasFailed: false });
  }

  override render(): ReactNode {
    return this.state.hasFailed ? this.props.fallback : this.props.children;
  }
}
